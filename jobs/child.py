"""The worker that a Supervisor starts. It reads job ids from stdin, and exits when that closes."""

import os
import signal
import threading
from typing import BinaryIO

import django


def main() -> None:
    # Ctrl+C reaches every process of the terminal, and stopping is the parent's decision.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move aside, so that nothing a job prints or starts can touch them.
    from_parent, to_parent = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    django.setup()
    from jobs.celery_worker import run_worker

    threading.Thread(target=_relay, args=[from_parent], name="relay", daemon=True).start()
    run_worker(on_ready=lambda: os.write(to_parent, b"ready\n"))


def _relay(from_parent: BinaryIO) -> None:
    from jobs.dispatch import publish

    try:
        for line in from_parent:
            publish(int(line))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
