import pytest
from django.db import transaction

from accounts.models import User
from jobs import dispatch
from jobs.models import Job
from jobs.services import enqueue, handler, wait
from tests.support.waiting import at_once


@pytest.fixture
def sent():
    ids = []
    with dispatch.routed_to(lambda job_id, queue: ids.append(job_id)):
        yield ids


def test_a_job_runs_its_handler_with_the_payload(run_jobs):
    job = enqueue("test.add_guest", {"name": "Ada"})
    assert not User.objects.exists()
    assert run_jobs() == [job]
    assert User.objects.get().name == "Ada"
    assert wait(job, timeout=0).status == "done"


def test_a_job_is_sent_only_on_commit(transactional_db, sent):
    with transaction.atomic():
        job = enqueue("test.add_guest", {"name": "Ada"})
        assert sent == []
    assert sent == [job.pk]


def test_a_rollback_takes_the_job_with_it(transactional_db, sent):
    with transaction.atomic():
        enqueue("test.add_guest", {"name": "Ada"})
        transaction.set_rollback(True)
    assert sent == []
    assert not Job.objects.exists()


def test_a_repeated_key_returns_the_first_job_even_when_done(run_jobs):
    first = enqueue("test.add_guest", {"name": "Ada"}, key="k")
    run_jobs()
    assert enqueue("test.add_guest", {"name": "Bruno"}, key="k") == first
    assert run_jobs() == []


def test_jobs_with_no_key_or_of_other_kinds_are_distinct(db):
    for kind, key in [("add_guest", None), ("add_guest", None), ("add_guest", "k"), ("add_guest_later", "k")]:
        enqueue(f"test.{kind}", {"name": "Ada"}, key=key)
    assert Job.objects.count() == 4


def test_one_key_enqueued_at_once_makes_one_job(transactional_db, sent):
    click = transaction.atomic(lambda: enqueue("test.add_guest", {"name": "Ada"}, key="k"))
    jobs = at_once(*[click] * 6)
    assert set(jobs) == {Job.objects.get()}
    assert sent == [jobs[0].pk]


def test_an_unknown_kind_is_refused_in_the_caller(db):
    with pytest.raises(LookupError, match=r"test\.typo"):
        enqueue("test.typo", {})


def test_a_kind_has_one_handler():
    with pytest.raises(ValueError, match="Two handlers"):
        handler("test.add_guest")(lambda: None)


def test_waiting_with_no_worker_times_out(db):
    with pytest.raises(TimeoutError):
        wait(enqueue("test.add_guest", {"name": "Ada"}), timeout=0.05)
