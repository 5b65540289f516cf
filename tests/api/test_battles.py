import msgspec
import pytest

from engine.data.commands import Attack, EndTurn, Result, Volley
from tests.api.caller import Caller
from tests.battles.evening import Evening
from tests.engine.table import pg

SHOT = Attack("ada", "gun", "e1")


@pytest.fixture
def evening(db):
    return Evening()


@pytest.fixture
def url(evening):
    return f"battles/{evening.battle.pk}/"


@pytest.fixture
def ada(evening):
    return Caller(evening.ada.user)


@pytest.fixture
def master(evening):
    return Caller(evening.master.user)


def test_odds_wait_until_the_seat_can_see_the_target(evening, url, ada, master):
    assert master.get(url + "odds/") == {"damage": None, "kill": None, "friendly_fire": None}
    evening.play(SHOT)
    assert ada.get(url + "odds/") == {"damage": None, "kill": None, "friendly_fire": 0}
    assert sum(master.get(url + "odds/")["damage"].values()) == pytest.approx(1)
    evening.play(Result(True, 1), EndTurn("ada"), Attack("bo", "gun", "e1"))
    assert ada.get(url + "odds/") == master.get(url + "odds/")


def test_a_player_undoes_only_their_own_step(evening, url, ada):
    assert ada.get(url)["undo"] is None
    seen = ada.post(
        url + "commands/", {"revision": evening.revision, "commands": [{"do": "end_turn", "unit": "ada"}]}
    )
    body = {"entry": seen["undo"], "revision": seen["revision"]}
    assert Caller(evening.bo.user).refused("post", url + "undo/", body) == (409, "master_undoes")
    assert ada.post(url + "undo/", body)["view"]["turn"]["unit"] == "ada"


def test_the_tray_throws_once_into_the_log_and_keeps_a_secret(url, ada, master, run_jobs):
    assert ada.refused("post", url + "tray/", {"dice": "many"}) == (400, "invalid", "dice")
    assert ada.refused("post", url + "tray/", {"dice": "D6", "secret": True}) == (403, "wrong_seat")
    before = ada.get(url + "log/")
    for _twice in range(2):
        master.post(url + "tray/", {"dice": "3D6", "against": 4, "secret": True}, key="k")
    assert len(run_jobs()) == 1
    assert len(master.get(url + "log/")["results"][0]["lines"][0]["event"]["roll"]["faces"]) == 3
    assert ada.get(url + "log/") == before


def test_the_master_has_a_volley_rolled(evening, url, ada, master, run_jobs):
    evening.play(EndTurn("ada"), EndTurn("bo"), Volley((Attack("e1", "gun", "ada"),)))
    body = {"revision": evening.revision}
    assert ada.refused("post", url + "volley/", body) == (403, "wrong_seat")
    queued = master.post(url + "volley/", body)
    run_jobs()
    assert master.get(url + "log/")["results"][0]["entry"] > queued["revision"]


def test_a_newcomers_name_has_the_bounds_of_the_page(evening, url, master):
    def arrival(name):
        sheet = msgspec.to_builtins(pg("late")) | {"name": name}
        return {"revision": evening.revision, "commands": [{"do": "arrive", "sheet": sheet}]}

    for name in ("", "a\0", "x" * 61):
        assert master.refused("post", url + "commands/", arrival(name)) == (
            400,
            "invalid",
            "commands[0].sheet",
        )
    assert "Niccolò" in str(master.post(url + "commands/", arrival("Niccolò"))["view"]["units"])
