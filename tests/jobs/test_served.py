"""Jobs among real processes: on a laptop, and on PostgreSQL and Redis."""

import socket

import pytest

from tests.support.waiting import eventually

HANDLERS = {"DJANGO_SETTINGS_MODULE": "tests.support.worker_settings"}
PRELUDE = """
from accounts.models import User
from jobs.models import Job
from jobs.services import *
from tests.support.jobs import end_leases
"""


def run(server, code):
    return server.command("shell", "--no-imports", "-c", PRELUDE + code).stdout.strip()


def test_a_command_has_a_worker_with_or_without_the_server(make_server, club):
    server = make_server(club=club, DRAPPELLO_TEST_NO_SWEEP="1", **HANDLERS)
    server.command("migrate")
    code = "with worker(): wait(enqueue('test.add_guest', {'name': 'Ada'}), 60); print(User.objects.count())"
    assert run(server, code) == "1"
    server.start()
    assert run(server, code) == "2"


def test_everything_killed_in_mid_job_loses_nothing(make_server, club):
    server = make_server(club=club, **HANDLERS).start()
    pid_file = server.folder / "pid"
    run(server, f"enqueue('test.add_guest_and_hang_once', {{'name': 'Ada', 'pid_file': {str(pid_file)!r}}})")
    eventually(pid_file.exists)
    server.close()
    # On a laptop this write also proves that the worker, which held the lock, went with its parent.
    assert run(server, "end_leases(); print(Job.objects.get().status, User.objects.count())") == "running 0"
    server.start()
    assert run(server, "print(wait(Job.objects.get(), 60).status, User.objects.count())") == "done 1"


@pytest.mark.club
def test_a_job_enqueued_while_redis_is_down_is_swept_up_later(make_server):
    server = make_server(club=True, **HANDLERS)
    server.command("migrate")
    with socket.socket() as deaf, pytest.MonkeyPatch.context() as patch:
        deaf.bind(("127.0.0.1", 0))
        patch.setitem(server.env, "REDIS_URL", f"redis://127.0.0.1:{deaf.getsockname()[1]}/0")
        assert run(server, "print(enqueue('test.add_guest', {'name': 'Ada'}).status, worker_alive())") == (
            "pending False"
        )
    server.start()
    assert run(server, "print(wait(Job.objects.get(), 60).status, User.objects.count())") == "done 1"
