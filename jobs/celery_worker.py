"""A Celery worker with its sweep, the same on a laptop and in a club."""

import logging
import threading
import time
from collections.abc import Callable

from celery import current_app
from django.conf import settings
from django.db import DatabaseError, connection
from redis import RedisError

from jobs import dispatch, heartbeat

logger = logging.getLogger(__name__)

THREADS = 4
SWEEP_SECONDS = 2


def run_worker(on_ready: Callable[[], object]) -> None:
    """Work until the process ends. It may end at any moment: an unfinished job rolls back."""
    sweeper = threading.Thread(target=_sweep_forever, name="sweep", daemon=True)

    def consumer_ready(consumer: object) -> None:
        if not sweeper.is_alive():
            sweeper.start()
            on_ready()

    with dispatch.routed_to(dispatch.publish):
        current_app.WorkController(
            pool_cls="threads",
            concurrency=THREADS,
            ready_callback=consumer_ready,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()


def _sweep_forever() -> None:
    while True:
        try:
            if settings.REDIS_URL:
                heartbeat.beat()
            dispatch.sweep()
        except (DatabaseError, RedisError) as error:
            logger.warning("The sweep failed, and will try again: %s", error)
        finally:
            connection.close()
        time.sleep(SWEEP_SECONDS)
