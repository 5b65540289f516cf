"""The workers of the forecasts queue, which exist only while it has work."""

import logging
import os
import sys
import threading
import time

from django.db import DatabaseError, connection

from jobs import heartbeat
from jobs.models import Job
from jobs.registry import Queue
from jobs.supervisor import Supervisor

logger = logging.getLogger(__name__)

MAX_WORKERS = 4
IDLE_SECONDS = 20
LOOK_SECONDS = 1

_called = threading.Event()


def size() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MAX_WORKERS)


def call() -> None:
    """Have the pool look for work at once."""
    _called.set()


def tend_forever() -> None:
    workers: list[Supervisor] = []
    last_needed = 0.0
    while True:
        _called.clear()
        heartbeat.beat(Queue.FORECASTS)
        if _has_work():
            last_needed = time.monotonic()
            workers = workers or [Supervisor(Queue.FORECASTS) for _ in range(size())]
        elif time.monotonic() - last_needed > IDLE_SECONDS:
            while workers:
                workers.pop().stop()
        _called.wait(LOOK_SECONDS)


def _has_work() -> bool:
    try:
        return Job.objects.on(Queue.FORECASTS).unfinished().exists()
    except DatabaseError as error:
        logger.warning("The forecasts queue could not be read: %s", error)
        return False
    finally:
        connection.close()
