"""Jump troops, jetbikes, flying monsters and aircraft on the bots' board."""

import pytest

from engine.data.events import Kind
from engine.data.goals import GoalKind
from engine.data.prompts import Purpose
from missions.boards.data import Board, Building, Objective
from tests.battles.simulation.scenes import ROOTED, noted, place_of, played_on, primary, told
from tests.engine.table import blade, enemy, gun, pg

MODULE = "open_movement"
OPEN = Board(60, 12)
WALLED = Board(60, 12, (Building(x=8, y=6, width=1, depth=14, height=8),))
POST = {"weapons": [blade()], "rules": ROOTED, "wounds": 30}

both_sides = pytest.mark.parametrize("mover", ["ada", "e1"])


def of_type(kind, **more):
    return {"weapons": [blade()], "wounds": 30, "traits": {"unit_type": kind}} | more


def duel(board, mover, moving, waiting, x, start=5):
    """The mover starts at `start`, and the other at `x`."""
    ours, theirs = (moving, waiting) if mover == "ada" else (waiting, moving)
    places = {"ada": (x, 6), "e1": (x, 6), mover: (start, 6)}
    return played_on(board, MODULE, [pg(**ours)], [enemy(**theirs)], places, face=6)


@pytest.mark.rule("MOVE-3", "MOVE-4")
@both_sides
@pytest.mark.parametrize(
    ("kind", "board", "x"),
    [
        ("infantry", WALLED, 7),
        ("jump", WALLED, 5 + 12 + 3),
        ("jetbike", OPEN, 5 + 6 + 18),
        ("jetbike", WALLED, 7),
        ("flying_monster", WALLED, 5 + 6 + 12),
    ],
)
def test_each_type_goes_as_far_as_it_may_and_over_walls_if_it_leaves_the_ground(mover, kind, board, x):
    table = duel(board, mover, of_type(kind), POST, 58)

    assert place_of(table, mover)[0] == pytest.approx(x, abs=1)


@pytest.mark.rule("MOVE-6")
@both_sides
def test_an_aircraft_flies_over_a_wall_to_shoot_and_never_charges(mover):
    table = duel(
        WALLED,
        mover,
        of_type("aircraft", weapons=[gun(range=6), blade(attacks=9)], keywords=("marksman",)),
        POST,
        15,
    )

    assert place_of(table, mover)[0] > 8
    assert [event.weapon for event in told(table, Kind.ATTACK_DECLARED)] == ["gun"]


@pytest.mark.rule("MOVE-3")
@both_sides
def test_jump_troops_near_a_foe_keep_their_jump_and_charge_over_a_wall(mover):
    table = duel(WALLED, mover, of_type("jump"), POST, 11)

    assert not noted(table, "move_jumped")
    assert told(table, Kind.ROLLED, unit=mover, rule="jump_impact")
    assert place_of(table, mover)[0] > 8


@pytest.mark.rule("MOVE-5")
@both_sides
@pytest.mark.parametrize(("kind", "charges"), [("jump", 1), ("jetbike", 1), ("infantry", 0)])
def test_whoever_can_takes_to_the_skies_after_a_flier(mover, kind, charges):
    table = duel(OPEN, mover, of_type(kind), of_type("aircraft", **POST), 14)

    assert len(told(table, Kind.USED, rule="to_the_skies")) == charges
    assert len(told(table, Kind.CHARGED, unit=mover)) == charges


@pytest.mark.rule("MOVE-5")
@pytest.mark.parametrize("weapon", [gun(), blade()])
def test_a_character_goes_for_the_foe_on_the_ground_before_a_nearer_flier(weapon):
    foes = [enemy("kite", **of_type("aircraft", **POST)), enemy(**POST)]
    places = {"ada": (20, 6), "e1": (15, 6), "e2": (29, 6)}

    table = played_on(OPEN, MODULE, [pg(weapons=[weapon])], foes, places, face=6)

    assert {event.target for event in told(table, Kind.ROLLED, unit="ada", purpose=Purpose.HIT)} == {"e2"}


@pytest.mark.rule("SKIRM-13")
@pytest.mark.parametrize("start", [50, 58])
def test_an_enemy_does_not_run_off_from_an_objective_that_needs_it(start):
    board = Board(60, 12, (Objective(x=50, y=6),))
    more = {"goals": (primary(GoalKind.HOLD, rounds=1),), "objectives": 1, "rounds": 3}
    places = {"ada": (1, 6), "e1": (start, 6)}

    table = played_on(board, MODULE, [pg(**POST)], [enemy(weapons=[blade()])], places, **more)

    assert table.battle.markers[0].near == ("e1",)
    assert [event.success for event in told(table, Kind.NEARED)] == [True]


@pytest.mark.rule("MOVE-6")
def test_a_charge_that_ends_beside_a_flier_does_not_engage_it():
    foes = [enemy(**POST), enemy("kite", **of_type("aircraft", **POST))]
    places = {"ada": (5, 6), "e1": (11, 6), "e2": (10, 7)}

    table = played_on(OPEN, MODULE, [pg(weapons=[blade()])], foes, places, face=6)

    assert table.terrain.touching(table.at["ada"], table.at["e2"])
    assert table.battle.engaged_with("ada") == ["e1"]
