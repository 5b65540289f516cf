"""What the other apps use of background jobs."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

from django.conf import settings
from django.core.management import CommandError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from jobs import dispatch, heartbeat
from jobs.models import Job
from jobs.pool import size as forecast_workers
from jobs.registry import Queue, handler, handlers, not_atomic, queue_of
from jobs.supervisor import Supervisor

__all__ = [
    "Queue",
    "discard",
    "enqueue",
    "forecast_workers",
    "handler",
    "resume_interrupted",
    "retry",
    "wait",
    "worker",
    "worker_alive",
    "workers_stopped",
]

START_TIMEOUT_SECONDS = 60
GRACE_SECONDS = 5

_supervisors: list[Supervisor] = []


def enqueue(kind: str, payload: Mapping[str, object], *, key: str | None = None) -> Job:
    """Record a job in the caller's transaction; a worker hears of it on commit.

    A key repeated within a kind returns the first job, whatever became of it.
    """
    if kind not in handlers:
        raise LookupError(f"No handler for {kind}")
    if key:
        job, created = Job.objects.get_or_create(kind=kind, key=key, defaults={"payload": dict(payload)})
    else:
        job, created = Job.objects.create(kind=kind, payload=dict(payload)), True
    if created:
        _send_on_commit(job)
    return job


def retry(job: Job) -> None:
    """Give a failed job a new set of attempts. Any other job is left as it is."""
    failed = Job.objects.filter(pk=job.pk, status=Job.Status.FAILED)
    if failed.update(status=Job.Status.PENDING, attempts=0, error="", due_at=timezone.now()):
        _send_on_commit(job)
    job.refresh_from_db()


def discard(kind: str, key_prefix: str) -> None:
    """Forget a family of jobs, done or not, and free their keys. One that is under way runs to its end."""
    Job.objects.filter(kind=kind, key__startswith=key_prefix).delete()


def wait(job: Job, timeout: float) -> Job:
    """Refresh the job until it is done or failed, or raise TimeoutError. Not for use in a transaction."""
    deadline = time.monotonic() + timeout
    job.refresh_from_db()
    while not job.finished:
        if time.monotonic() >= deadline:
            raise TimeoutError(f"{job} is still {job.status}")
        time.sleep(0.02)
        job.refresh_from_db()
    return job


@contextmanager
def worker() -> Iterator[None]:
    """Run a Celery worker in a child process for the length of the block, beside any others."""
    supervisor = Supervisor(Queue.MAIN)
    _supervisors.append(supervisor)
    try:
        if not supervisor.ready.wait(START_TIMEOUT_SECONDS):
            raise CommandError(_("The background worker did not start."))
        with dispatch.routed_to(supervisor.send):
            yield
            # Such as the backup after the last stage that a command played.
            with suppress(TimeoutError):
                jobs = Job.objects.on(Queue.MAIN).unfinished().filter(kind__in=not_atomic)
                # One that is for later, such as a purge, is not waited for.
                for job in list(jobs.exclude(status=Job.Status.PENDING, due_at__gt=timezone.now())):
                    wait(job, GRACE_SECONDS)
    finally:
        _supervisors.remove(supervisor)
        supervisor.stop()


@contextmanager
def workers_stopped() -> Iterator[None]:
    """End this process's workers for the length of the block. A job under way rolls back, and runs again."""
    stopped = list(_supervisors)
    for supervisor in stopped:
        supervisor.stop()
    try:
        yield
    finally:
        for supervisor in stopped:
            if supervisor in _supervisors:
                supervisor.start()


def resume_interrupted() -> None:
    """Makes running jobs due again, in a copy of the database where they have no worker."""
    running = Job.objects.filter(status=Job.Status.RUNNING)
    running.update(status=Job.Status.PENDING, attempts=0, due_at=timezone.now())


def worker_alive() -> bool:
    if settings.REDIS_URL:
        return heartbeat.heard(Queue.MAIN)
    return any(supervisor.ready.is_set() for supervisor in _supervisors)


def _send_on_commit(job: Job) -> None:
    transaction.on_commit(partial(dispatch.send, job.pk, queue_of(job.kind)))
