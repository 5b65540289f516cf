"""Keeps a worker alive in a child process."""

import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from jobs.registry import Queue

logger = logging.getLogger(__name__)

RESTART_PAUSE_SECONDS = 1


class Supervisor:
    def __init__(self, queue: Queue) -> None:
        self._queue = queue
        self.ready = threading.Event()
        self._stopping = threading.Event()
        self._lock = threading.Lock()
        self.start()

    def start(self) -> None:
        """Starts the worker, or starts it again after `stop`."""
        with self._lock:
            self._stopping.clear()
            self._child = _spawn(self._queue)
        self._watcher = threading.Thread(target=self._watch, name="supervisor", daemon=True)
        self._watcher.start()

    def send(self, job_id: int, queue: Queue) -> None:
        # If the child has died, the next one's first sweep finds the job.
        with self._lock, suppress(OSError):
            if self._child.stdin and not self._child.stdin.closed:
                self._child.stdin.write(f"{job_id} {queue}\n".encode())

    def stop(self) -> None:
        with self._lock:
            self._stopping.set()
            _close_stdin(self._child)
        self._watcher.join(timeout=5)
        self._child.kill()
        self._watcher.join()

    def _watch(self) -> None:
        while True:
            assert self._child.stdout
            with self._child.stdout as from_child:
                if from_child.readline():
                    self.ready.set()
                status = self._child.wait()
            self.ready.clear()
            self._stopping.wait(RESTART_PAUSE_SECONDS)
            with self._lock:
                if self._stopping.is_set():
                    return
                logger.warning("The worker ended with status %s, and is starting again", status)
                _close_stdin(self._child)
                self._child = _spawn(self._queue)


def _spawn(queue: Queue) -> subprocess.Popen[bytes]:
    flags = 0
    # Elsewhere a child lowers its own priority.
    if sys.platform == "win32" and queue is Queue.FORECASTS:
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return subprocess.Popen(
        [sys.executable, "-m", "jobs.child", queue],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        creationflags=flags,
        # `-m` imports from the working folder, which must hold this code and not the user's files.
        cwd=Path(__file__).resolve().parent.parent,
        env=os.environ | {"DRAPPELLO_DATA": str(settings.DATA_DIR)},
    )


def _close_stdin(child: subprocess.Popen[bytes]) -> None:
    assert child.stdin
    child.stdin.close()
