"""`worker()` with a real Celery worker on the test database."""

import os
import signal

import pytest

from accounts.models import User
from jobs.models import Job
from jobs.services import enqueue, wait, worker, worker_alive
from tests.support.jobs import end_leases
from tests.support.waiting import eventually


@pytest.mark.slow
def test_it_runs_waiting_new_and_chained_jobs_then_stops(transactional_db):
    waiting = enqueue("test.add_guest", {"name": "early"})
    with worker():
        assert worker_alive()
        assert wait(waiting, timeout=60).status == "done"
        for number in range(20):
            enqueue("test.add_guest_later", {"name": str(number)})
        eventually(lambda: not Job.objects.unfinished().exists())
    assert not worker_alive()
    assert sorted(User.objects.values_list("name", flat=True)) == sorted(["early", *map(str, range(20))])


@pytest.mark.slow
def test_a_job_reaches_it_without_the_sweep(transactional_db, monkeypatch):
    monkeypatch.setenv("DRAPPELLO_TEST_NO_SWEEP", "1")
    with worker():
        wait(enqueue("test.add_guest_later", {"name": "Ada"}), timeout=60)
        assert eventually(User.objects.first).name == "Ada"


@pytest.mark.slow
def test_killed_in_mid_job_it_is_restarted_and_the_job_takes_effect_once(transactional_db, tmp_path):
    pid_file = tmp_path / "pid"
    with worker():
        job = enqueue("test.add_guest_and_hang_once", {"name": "Ada", "pid_file": str(pid_file)})
        os.kill(int(eventually(lambda: pid_file.exists() and pid_file.read_text())), signal.SIGTERM)
        end_leases()
        wait(job, timeout=60)
    assert (job.status, job.attempts, User.objects.count()) == ("done", 2, 1)


@pytest.mark.slow
def test_two_workers_on_one_database_share_the_jobs(transactional_db):
    with worker():
        for number in range(20):
            enqueue("test.add_guest", {"name": str(number)})
        with worker():
            Job.objects.bulk_create(Job(kind="test.add_guest", payload={"name": "x"}) for _ in range(20))
            eventually(lambda: not Job.objects.unfinished().exists())
    assert User.objects.count() == 40
