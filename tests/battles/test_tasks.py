import pytest

from battles import tasks
from engine.data.commands import Attack, CallOff, EndTurn, Volley
from engine.procedures.volley import in_volley
from tests.battles.evening import Evening, scripted
from tests.engine.table import enemy, pg

VOLLEY = Volley((Attack("e1", "gun", "ada"), Attack("e2", "gun", "ada")))


@pytest.fixture
def dice(monkeypatch):
    return lambda *faces: monkeypatch.setattr(tasks, "system_die", scripted(*faces))


@pytest.fixture
def declared(db):
    evening = Evening(pg("ada"), enemies=[enemy(), enemy()])
    evening.play(EndTurn("ada"), VOLLEY)
    return evening


@pytest.mark.parametrize(
    ("typed", "faces", "told"),
    [
        ({"dice": "3d6 + 1"}, [1, 2, 6], "Dice tray (3D6+1): 10"),
        ({"dice": "4D6", "against": "4+"}, [3, 4, 6, 1], "Dice tray (4D6) 4+: 2 successes"),
        ({"dice": "D20"}, [17], "Dice tray (D20): 17"),
    ],
)
def test_the_tray_writes_to_the_log(evening, run_jobs, dice, typed, faces, told):
    dice(*faces)
    evening.post(by=evening.ada, tray=1, **typed)
    run_jobs()
    assert f"Ada · {told}" in evening.page(evening.bo).text


def test_a_double_tap_throws_once_and_keeps_pages_current(evening, run_jobs):
    revision = evening.revision
    evening.post(tray=1, dice="D6")
    evening.post(tray=1, dice="D6")
    assert len(run_jobs()) == 1
    assert evening.post(EndTurn("ada"), revision=revision).status_code == 200


def test_a_secret_throw_is_the_masters_alone(evening, run_jobs):
    evening.post(tray=1, dice="7D6", secret="on")
    run_jobs()
    assert "7D6" in evening.page().text
    assert "7D6" not in evening.page(evening.ada).text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"dice": "1001D6"}, "1 to 1000 dice"),
        ({"dice": "0D6"}, "1 to 1000 dice"),
        ({"dice": "3D1"}, "2 to 100 sides"),
        ({"dice": "three"}, "like 3D6+1"),
        ({"dice": "4"}, "like 3D6+1"),
        ({"dice": ""}, "like 3D6+1"),
        ({"dice": "2D6", "against": "7+"}, "a face of the dice"),
        ({"dice": "2D6+1", "against": "4"}, "either a bonus"),
    ],
)
def test_the_tray_refuses_with_the_reason(evening, run_jobs, typed, reason):
    assert reason in evening.post(tray=1, **typed).text
    assert run_jobs() == []


def test_one_button_rolls_the_whole_volley(declared, run_jobs, dice):
    dice(1, 2)
    declared.post(volley=1)
    declared.post(volley=1)
    assert len(run_jobs()) == 1
    assert (declared.state.round, in_volley(declared.state)) == (2, False)


def test_a_volley_stops_where_a_player_could_react(declared, run_jobs, dice):
    dice(6, 6, 1)
    declared.post(volley=1)
    run_jobs()
    assert (declared.lost("ada"), in_volley(declared.state)) == (1, True)
    assert 'class="tactic lit" id="tactic-counterattack"' in declared.page(declared.ada).text


@pytest.mark.parametrize("meanwhile", [Evening.undo, lambda evening: evening.play(CallOff())])
def test_a_job_is_dropped_when_its_prompt_has_gone(declared, run_jobs, meanwhile):
    declared.post(volley=1)
    meanwhile(declared)
    before = declared.revision
    run_jobs()
    assert declared.revision == before
