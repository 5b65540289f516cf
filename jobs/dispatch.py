"""Tells a worker of a job. A message may be lost at any point, since the sweep sends it again."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from kombu.exceptions import OperationalError

from jobs.models import Job
from jobs.tasks import run_job

logger = logging.getLogger(__name__)

SWEEP_BATCH = 200

# A memory:// broker exists only inside its worker, so without Redis a process needs a route to one.
_routes: list[Callable[[int], None]] = []


@contextmanager
def routed_to(route: Callable[[int], None]) -> Iterator[None]:
    _routes.append(route)
    try:
        yield
    finally:
        _routes.remove(route)


def send(job_id: int) -> None:
    if settings.REDIS_URL:
        publish(job_id)
    elif _routes:
        _routes[-1](job_id)


def publish(job_id: int) -> None:
    try:
        run_job.delay(job_id)
    except OperationalError as error:
        logger.warning("Job %s waits for the sweep, as the broker is out of reach: %s", job_id, error)


def sweep() -> None:
    """Send the jobs whose message was lost, whose worker died, or whose pause is over."""
    for job_id in list(Job.objects.due().order_by("pk").values_list("pk", flat=True)[:SWEEP_BATCH]):
        send(job_id)
