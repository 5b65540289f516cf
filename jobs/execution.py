"""Runs a job so that it takes effect once, however often it is delivered."""

import logging
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from jobs.models import Job
from jobs.registry import after_failure, forecast_kinds, handlers, not_atomic

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
# A job under way is guarded by its transaction's lock, so it may well outlast its lease.
LEASE = timedelta(seconds=10)
LEASE_WITHOUT_A_LOCK = timedelta(minutes=2)
LEASE_OF_A_FORECAST = timedelta(seconds=45)
PAUSE_AFTER_FAILURE = timedelta(seconds=1)


def claim(job_id: int) -> Job | None:
    """Take the job for one attempt. It commits alone, so that an attempt that kills its worker counts."""
    due = Job.objects.due().filter(pk=job_id)
    # A duplicate delivery need not queue for SQLite's write lock.
    if not due.exists():
        return None
    with transaction.atomic():
        job = due.select_for_update(skip_locked=True).first()
        if job is None:
            return None
        if job.attempts >= MAX_ATTEMPTS:
            due.update(status=Job.Status.FAILED, error="The worker stopped before the job was done.")
            _tell_of_failure(job)
            return None
        job.status = Job.Status.RUNNING
        job.attempts += 1
        job.due_at = timezone.now() + _lease(job.kind)
        job.save(update_fields=["status", "attempts", "due_at"])
    return job


def _tell_of_failure(job: Job) -> None:
    if job.kind in after_failure:
        transaction.on_commit(partial(after_failure[job.kind], **job.payload))


def _lease(kind: str) -> timedelta:
    if kind in forecast_kinds:
        return LEASE_OF_A_FORECAST
    return LEASE_WITHOUT_A_LOCK if kind in not_atomic else LEASE


def perform(job: Job) -> None:
    """Do a claimed job, unless a later claim has taken it."""
    held = Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING, due_at=job.due_at)
    try:
        if job.kind in not_atomic:
            handlers[job.kind](**job.payload)
            held.update(status=Job.Status.DONE, error="")
            return
        with transaction.atomic():
            if held.update(status=Job.Status.DONE, error=""):
                handlers[job.kind](**job.payload)
    except Exception as error:
        logger.exception("Attempt %s at %s failed", job.attempts, job)
        marked = held.update(
            status=Job.Status.PENDING if job.attempts < MAX_ATTEMPTS else Job.Status.FAILED,
            error=f"{type(error).__name__}: {error}",
            due_at=timezone.now() + PAUSE_AFTER_FAILURE,
        )
        if marked and job.attempts >= MAX_ATTEMPTS:
            _tell_of_failure(job)
