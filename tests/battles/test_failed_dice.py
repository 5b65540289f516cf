import pytest

from battles import tasks
from engine.data.commands import Attack, CallOff, EndTurn, Volley
from jobs.models import Job
from tests.battles.evening import Evening
from tests.engine.table import enemy, pg

NOTICE = "could not roll some dice"


@pytest.fixture
def declared(db):
    evening = Evening(pg("ada"), enemies=[enemy(), enemy()])
    evening.play(EndTurn("ada"), Volley((Attack("e1", "gun", "ada"), Attack("e2", "gun", "ada"))))
    return evening


@pytest.fixture
def fail_jobs(run_jobs, django_capture_on_commit_callbacks):
    def fail():
        with pytest.MonkeyPatch.context() as patch, django_capture_on_commit_callbacks(execute=True):
            patch.setattr(tasks, "system_die", None)
            run_jobs(check=False)

    return fail


@pytest.mark.parametrize(
    ("asked", "again"),
    [
        ({"tray": 1, "dice": "D6"}, {"retry_dice": 1}),
        ({"volley": 1}, {"retry_dice": 1}),
        ({"volley": 1}, {"volley": 1}),
    ],
)
def test_dice_that_failed_show_to_the_master_who_asks_again(declared, fail_jobs, run_jobs, asked, again):
    before = declared.revision
    declared.post(**asked)
    fail_jobs()
    assert declared.revision > before
    assert NOTICE in declared.page().text
    assert NOTICE not in declared.page(declared.ada).text
    assert declared.post(by=declared.ada, retry_dice=1).status_code == 409
    assert NOTICE not in declared.post(**again).text
    assert [job.status for job in run_jobs()] == [Job.Status.DONE]


def test_a_volley_that_is_no_longer_wanted_does_not_show(declared, fail_jobs):
    declared.post(volley=1)
    fail_jobs()
    declared.play(CallOff())
    assert NOTICE not in declared.page().text
