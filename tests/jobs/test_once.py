import threading
from datetime import timedelta
from functools import partial

import pytest

from accounts.models import User
from accounts.services import create_guest
from jobs import dispatch
from jobs.execution import MAX_ATTEMPTS, claim, perform
from jobs.registry import handlers
from jobs.services import Queue, enqueue, retry
from jobs.tasks import run_job
from tests.support.jobs import end_leases
from tests.support.waiting import at_once


@pytest.fixture
def job(transactional_db):
    return enqueue("test.add_guest", {"name": "Ada"})


def deliver(job):
    run_job.apply(args=[job.pk], throw=True)


def swept():
    ids = []
    with dispatch.routed_to(lambda job_id, queue: ids.append(job_id)):
        dispatch.sweep(Queue.MAIN)
    return ids


def test_duplicate_deliveries_take_effect_once(job):
    at_once(*[partial(deliver, job)] * 6)
    end_leases()
    deliver(job)
    job.refresh_from_db()
    assert (job.status, job.attempts, User.objects.count()) == ("done", 1, 1)


def test_a_claim_holds_until_its_lease_ends(job):
    assert swept() == [job.pk]
    claim(job.pk)
    deliver(job)
    assert (swept(), User.objects.count()) == ([], 0)

    end_leases()
    assert swept() == [job.pk]
    deliver(job)
    assert (swept(), User.objects.count()) == ([], 1)


def test_a_worker_that_lost_its_claim_does_nothing(job):
    slow = claim(job.pk)
    end_leases()
    quick = claim(job.pk)
    perform(slow)
    assert User.objects.count() == 0
    perform(quick)
    perform(slow)
    assert User.objects.count() == 1


def test_a_job_that_outlasts_its_lease_takes_effect_once(job, monkeypatch):
    under_way, rival_came = threading.Event(), threading.Event()

    def slow_handler(name):
        create_guest(name)
        under_way.set()
        rival_came.wait(60)

    def rival():
        under_way.wait(60)
        assert swept() == [job.pk]
        rival_came.set()
        deliver(job)

    monkeypatch.setitem(handlers, job.kind, slow_handler)
    monkeypatch.setattr("jobs.execution.LEASE", timedelta(0))
    at_once(partial(deliver, job), rival)
    job.refresh_from_db()
    assert (job.status, job.attempts, User.objects.count()) == ("done", 1, 1)


def test_a_failing_job_leaves_nothing_behind_and_stops(run_jobs):
    enqueue("test.add_guest_and_fail", {"name": "Ada"})
    [job] = run_jobs(check=False)
    assert (job.status, job.attempts, job.error) == ("failed", MAX_ATTEMPTS, "RuntimeError: out of luck")
    assert not User.objects.exists()


def test_a_job_that_keeps_killing_its_worker_fails(job):
    for _ in range(MAX_ATTEMPTS):
        assert claim(job.pk)
        end_leases()
    deliver(job)
    job.refresh_from_db()
    assert (job.status, swept(), User.objects.count()) == ("failed", [], 0)
    assert "worker stopped" in job.error


def test_retry_runs_a_failed_job_again_and_no_other(run_jobs, monkeypatch):
    enqueue("test.add_guest_and_fail", {"name": "Ada"})
    [job] = run_jobs(check=False)
    monkeypatch.setitem(handlers, job.kind, create_guest)
    for _ in range(2):
        retry(job)
        run_jobs()
    assert (job.status, job.error, User.objects.count()) == ("done", "", 1)
