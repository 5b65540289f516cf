"""Forecasts have worker processes of their own."""

import os

import pytest

from jobs import dispatch
from jobs.models import Job
from jobs.services import Queue, discard, enqueue, forecast_workers, wait, worker
from tests.jobs.test_served import HANDLERS, run
from tests.support.waiting import eventually

SLOW = "test.forecast_until_released"


def pids(folder):
    return [int(path.stem) for path in folder.glob("*.pid")]


def gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


@pytest.mark.skipif(os.name != "posix", reason="looks at other processes")
@pytest.mark.slow
def test_dice_pass_a_full_forecast_queue_whose_workers_then_leave(transactional_db, tmp_path, monkeypatch):
    monkeypatch.setenv("DRAPPELLO_TEST_BRIEF_POOL", "1")
    with worker():
        for _ in range(10):
            enqueue(SLOW, {"folder": str(tmp_path)})
        eventually(lambda: len(pids(tmp_path)) == forecast_workers(), timeout=120)
        assert all(os.getpriority(os.PRIO_PROCESS, pid) >= 10 for pid in pids(tmp_path))

        assert wait(enqueue("test.add_guest", {"name": "Ada"}), timeout=60).status == "done"
        assert Job.objects.unfinished().count() == 10

        (tmp_path / "released").touch()
        eventually(lambda: all(map(gone, pids(tmp_path))))
        assert not Job.objects.unfinished().exists()


@pytest.mark.club
def test_a_club_worker_serves_both_queues_and_dice_go_first(make_server):
    server = make_server(club=True, **HANDLERS).start()
    code = f"""
from pathlib import Path
from tests.support.waiting import eventually
slow = [enqueue({SLOW!r}, {{'folder': {str(server.folder)!r}}}) for _ in range(6)]
eventually(lambda: Job.objects.filter(status='running').exists(), 120)
print(wait(enqueue('test.add_guest', {{'name': 'Ada'}}), 60).status, Job.objects.unfinished().count())
Path('released').touch()
print(*{{wait(job, 60).status for job in slow}})
"""
    assert run(server, code).split() == ["done", "6", "done"]


def test_each_queue_sweeps_its_own_jobs(db):
    jobs = {Queue.MAIN: enqueue("test.add_guest", {}), Queue.FORECASTS: enqueue(SLOW, {})}
    sent = []
    with dispatch.routed_to(lambda *message: sent.append(message)):
        for queue in Queue:
            dispatch.sweep(queue)
    assert sent == [(job.pk, queue) for queue, job in jobs.items()]


def test_discarding_forgets_one_family_of_jobs(db):
    for key in ("1:a", "1:b", "11:a"):
        enqueue(SLOW, {}, key=key)
    enqueue("test.add_guest", {}, key="1:c")
    discard(SLOW, "1:")
    assert sorted(Job.objects.values_list("key", flat=True)) == ["11:a", "1:c"]
