import pytest

from accounts.services import create_account
from missions.archive import mission_record
from missions.models import Mission
from tests.api.caller import Caller
from tests.api.routes import LIBRARY

STATS = {
    "move": 6,
    "strength": 3,
    "toughness": 3,
    "wounds": 2,
    "melee_skill": 4,
    "ballistic_skill": 4,
    "armour": 5,
}


@pytest.mark.parametrize("shelf", LIBRARY)
def test_what_is_read_can_be_written_back_or_copied(master, shelf):
    things = master.get(f"{shelf}/?limit=8")["results"]
    for thing in things:
        assert master.put(f"{shelf}/{thing['id']}/", thing) == thing | {"revision": thing["revision"] + 1}
    thing = things[0]
    assert master.refused("put", f"{shelf}/{thing['id']}/", thing) == (409, "stale")
    copy = master.post(f"{shelf}/", thing)
    named = thing.get("card", thing)
    named["name"] += " (2)"
    assert (copy["id"] != thing["id"], copy) == (True, thing | {"id": copy["id"], "revision": 0})
    for _twice in range(2):
        master.delete(f"{shelf}/{copy['id']}/", key="gone")
    assert master.refused("get", f"{shelf}/{copy['id']}/") == (404, "not_found")


@pytest.mark.parametrize(
    ("shelf", "body", "fields"),
    [
        (
            "profiles",
            {"name": "a", **STATS, "wounds": 0, "weapons": [{"name": "b", "damage": "lots"}]},
            ["wounds", "weapons[0].damage"],
        ),
        ("profiles", {"name": "a", **STATS, "weapons": [{"name": "b"}] * 101}, ["weapons"]),
        ("secondaries", {"name": "a", "task": {"kind": "open", "count": 13}}, ["task"]),
        ("missions", {"name": "a", "primary": "b", "task": {"kind": "open"}}, ["task"]),
        ("cards", {"card": {"name": "x" * 61}}, ["card"]),
    ],
)
def test_the_editors_bounds_apply(master, shelf, body, fields):
    assert master.refused("post", f"{shelf}/", body) == (400, "invalid", *fields)


def test_another_masters_things_cannot_be_used(master):
    stranger = Caller(create_account("Sergio", "x"))
    mission, deck = (master.get(f"{shelf}/")["results"][0] for shelf in ("missions", "decks"))
    assert {"deck", "secondaries", "waves[0].profile"} <= set(stranger.refused("post", "missions/", mission))
    assert stranger.refused("post", "decks/", deck) == (400, "invalid", "cards")
    planned_missions = f"campaigns/{stranger.post('campaigns/', {'name': 'Mine'})['id']}/missions/"
    assert stranger.refused("post", planned_missions, {"mission": mission["id"]}) == (
        400,
        "invalid",
        "mission",
    )


def test_a_mission_in_use_stays(world, master):
    assert master.refused("delete", f"missions/{world.planned(1).mission_id}/") == (409, "refused")


def test_writing_a_mission_back_loses_nothing(master):
    before = [mission_record(mission) for mission in Mission.objects.all()]
    for mission in master.get("missions/")["results"]:
        master.put(f"missions/{mission['id']}/", mission)
    assert [mission_record(mission) for mission in Mission.objects.all()] == before


@pytest.mark.parametrize(
    ("body", "field", "fault"),
    [
        ({}, "name", "Manca il campo `name`."),
        ({"name": 3}, "name", "Deve essere `str`, ed è `int`."),
        ({"name": "a", "colour": 1}, "colour", "C’è un campo sconosciuto, `colour`."),
        ({"name": "a", "revision": -1}, "revision", "Deve essere `int` >= 0."),
        ({"name": "a", "task": {"kind": "x"}}, "task.kind", "'x' non è tra le scelte possibili."),
    ],
)
def test_a_fault_in_a_bodys_shape_is_told_in_the_callers_language(world, body, field, fault):
    italian = {"Accept-Language": "it"}
    answer = world.client(world.master).post(
        "/api/v1/secondaries/", body, "application/json", headers=italian
    )
    assert answer.json()["error"]["fields"] == {field: [fault]}
