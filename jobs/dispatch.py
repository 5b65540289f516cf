"""Tells a worker of a job. A message may be lost at any point, since the sweep sends it again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings

from jobs import redis_link
from jobs.models import Job
from jobs.registry import Queue
from jobs.tasks import run_job

SWEEP_BATCH = 200

Route = Callable[[int, Queue], None]

# A memory:// broker exists only inside its worker, so without Redis a process needs a route to one.
_routes: list[Route] = []


@contextmanager
def routed_to(route: Route) -> Iterator[None]:
    _routes.append(route)
    try:
        yield
    finally:
        _routes.remove(route)


def send(job_id: int, queue: Queue) -> None:
    if settings.REDIS_URL:
        redis_link.attempt(lambda _redis: publish(job_id, queue))
    elif _routes:
        _routes[-1](job_id, queue)


def publish(job_id: int, queue: Queue) -> None:
    run_job.apply_async((job_id,), queue=queue.on_broker)


def sweep(queue: Queue) -> None:
    """Send the jobs whose message was lost, whose worker died, or whose pause is over."""
    for job_id in list(Job.objects.on(queue).due().order_by("pk").values_list("pk", flat=True)[:SWEEP_BATCH]):
        send(job_id, queue)
