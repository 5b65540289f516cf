"""A Celery worker with its sweep, the same on a laptop and in a club."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial

from celery import current_app
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown, reserved_requests
from django.db import DatabaseError, connection
from kombu import Connection

from jobs import dispatch, heartbeat, pool
from jobs.registry import Queue

logger = logging.getLogger(__name__)

THREADS = {Queue.MAIN: 4, Queue.FORECASTS: 1}
# Forecast workers share out their jobs by sweeping whenever they have nothing to do.
SWEEP_SECONDS = {Queue.MAIN: 2, Queue.FORECASTS: 0.2}


class PromptConsumer(Consumer):
    """Reconnects as soon as Redis is back. Celery's own pauses grow to 30 seconds, and have no setting."""

    def ensure_connected(self, conn: Connection) -> Connection:
        reported = False

        def report(error: Exception, _pause: float) -> None:
            nonlocal reported
            if not reported:
                logger.warning("The worker cannot reach Redis, and keeps trying: %s", error)
            reported = True

        conn.ensure_connection(report, interval_start=1, interval_max=1, callback=maybe_shutdown)
        return conn


def run_workers(on_ready: Callable[[], object], only: Queue | None = None) -> None:
    """Serve every queue, or one: the main queue in this process, and forecasts in its children."""
    if only is Queue.FORECASTS:
        on_ready()
        pool.tend_forever()
    if only is None:
        threading.Thread(target=pool.tend_forever, name="pool", daemon=True).start()
    run_worker(Queue.MAIN, on_ready)


def run_worker(queue: Queue, on_ready: Callable[[], object]) -> None:
    """Work until the process ends. It may end at any moment: an unfinished job rolls back."""
    sweeper = threading.Thread(target=_sweep_forever, args=[queue], name="sweep", daemon=True)

    def consumer_ready(consumer: object) -> None:
        if not sweeper.is_alive():
            sweeper.start()
            on_ready()

    with dispatch.routed_to(partial(deliver, queue)):
        current_app.WorkController(
            queues=[queue.on_broker],
            pool_cls="threads",
            consumer_cls=PromptConsumer,
            concurrency=THREADS[queue],
            ready_callback=consumer_ready,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()


def deliver(served: Queue, job_id: int, queue: Queue) -> None:
    """Take in a job on a laptop. One for another queue is left to that queue's sweep."""
    if queue is served:
        dispatch.publish(job_id, queue)
    else:
        pool.call()


def _sweep_forever(queue: Queue) -> None:
    while True:
        try:
            if queue is Queue.MAIN:
                heartbeat.beat(queue)
            if queue is Queue.MAIN or not reserved_requests:
                dispatch.sweep(queue)
        except DatabaseError as error:
            logger.warning("The sweep failed, and will try again: %s", error)
        finally:
            connection.close()
        time.sleep(SWEEP_SECONDS[queue])
