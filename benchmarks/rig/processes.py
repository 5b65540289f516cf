import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

PATIENCE_SECONDS = 240


def until(condition: Callable[[], T | None], what: str, seconds: float = PATIENCE_SECONDS) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.1)
    return result


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Process:
    """A program that can be killed and started again. All its lives write to one log."""

    def __init__(
        self,
        command: Sequence[object],
        log: Path,
        *,
        env: Mapping[str, str] | None = None,
        user: str | None = None,
    ) -> None:
        self.command, self.log, self.env, self.user = list(map(str, command)), log, env, user
        self._running: subprocess.Popen[bytes] | None = None
        self._log_start = 0

    @property
    def alive(self) -> bool:
        return self._running is not None and self._running.poll() is None

    @property
    def pid(self) -> int:
        assert self._running
        return self._running.pid

    @property
    def output(self) -> str:
        """Since it last started."""
        return self.log.read_bytes()[self._log_start :].decode(errors="replace")

    def start(self) -> None:
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self._running = subprocess.Popen(
                self.command, env=self.env, user=self.user, cwd=self.log.parent, stdout=log, stderr=log
            )

    def wait_for(self, ready: Callable[[], object]) -> None:
        until(lambda: not self.alive or ready(), self.log.stem)
        if not self.alive:
            raise RuntimeError(f"{self.log.stem} stopped:\n{self.output}")

    def stop(self, how: signal.Signals = signal.SIGKILL) -> None:
        if self._running:
            self._running.send_signal(how)
            self._running.wait()

    def children(self, having: str) -> list[int]:
        """Those of its own children whose command line has that text."""
        found = []
        for task in Path(f"/proc/{self.pid}/task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                for pid in (task / "children").read_text().split():
                    if having.encode() in Path(f"/proc/{pid}/cmdline").read_bytes():
                        found.append(int(pid))
        return found

    def kill_children(self) -> None:
        for pid in self.children("") if self.alive else ():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def kill_child(self, having: str) -> None:
        os.kill(until(lambda: self.children(having), f"a child of {self.log.stem}")[0], signal.SIGKILL)
