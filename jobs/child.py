"""The worker that a Supervisor starts. It reads jobs from stdin, and exits when that closes."""

import os
import signal
import sys
import threading
from functools import partial
from typing import BinaryIO

import django

from jobs.registry import Queue

FORECAST_NICENESS = 10


def main(queue: Queue) -> None:
    # Ctrl+C reaches every process of the terminal, and stopping is the parent's decision.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move aside, so that nothing a job prints or starts can touch them.
    from_parent, to_parent = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    if queue is Queue.FORECASTS and sys.platform != "win32":
        os.nice(FORECAST_NICENESS)

    # Celery would run Django's checks, which import every page: that costs a second and 20 MB.
    os.environ["CELERY_SKIP_CHECKS"] = "1"

    django.setup()
    from jobs.celery_worker import run_worker, run_workers

    threading.Thread(target=_relay, args=[from_parent, queue], name="relay", daemon=True).start()
    on_ready = partial(os.write, to_parent, b"ready\n")
    if queue is Queue.MAIN:
        run_workers(on_ready)
    else:
        run_worker(queue, on_ready)


def _relay(from_parent: BinaryIO, served: Queue) -> None:
    from jobs.celery_worker import deliver

    try:
        for line in from_parent:
            job_id, queue = line.decode().split()
            deliver(served, int(job_id), Queue(queue))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(Queue(sys.argv[1]))
