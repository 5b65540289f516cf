"""The mission's buildings on the bots' board."""

import pytest

from battles.simulation import laid_out
from battles.simulation.indoors import free_doors
from engine.data.events import Kind
from engine.data.goals import GoalKind
from engine.data.prompts import Purpose
from engine.data.setup import HouseRules
from engine.modules.buildings.town import ON_THE_WALLS, buildings
from missions.boards.data import MOST_PIECES, Barricade, Board, Building, Enemy, Objective
from tests.battles.simulation.scenes import (
    KILL,
    ROOTED,
    match_on,
    noted,
    place_of,
    played_on,
    primary,
    setup,
    told,
)
from tests.engine.table import blade, enemy, gun, pg

MODULE = "buildings"
HOUSE = Building(x=12, y=6, width=4, depth=4)
TOWN = Board(40, 12, (HOUSE,))
MANNED = Board(40, 12, (HOUSE, Enemy(x=12, y=6)))
ONE = (("medium_buildings", 1), ("small_buildings", 0))
POST = {"weapons": [blade()], "rules": ROOTED, "wounds": 30}


def test_the_largest_of_the_boards_buildings_are_the_missions_from_the_smallest_up():
    sizes = {5: 4, 15: 1, 25: 6, 35: 2}
    board = Board(40, 12, tuple(Building(x=x, y=6, width=size, depth=size) for x, size in sizes.items()))

    table = match_on(board, MODULE, [pg()], [enemy()], {}, traits=(("large_buildings", 1),)).table

    middles = [
        table.terrain.xy[table.survey.buildings[one.number].rooms][:, 0].mean()
        for one in buildings(table.battle)
    ]
    assert middles == [35, 5, 25]


@pytest.mark.parametrize("others", [0, MOST_PIECES - 1])
def test_missing_buildings_are_made_up_once(others):
    wanted = setup(rules=HouseRules(modules=(MODULE,)), traits=(("large_buildings", 2),))
    whole = laid_out(setup(), Board(40, 12, (*[Barricade(x=1, y=1)] * others, HOUSE))).scenario.board
    whole = Board(40, 12, (*(one for one in whole.pieces if one != HOUSE), HOUSE))

    scenario, improvised = laid_out(wanted, whole)

    assert (improvised, scenario.board.count(Building), HOUSE in scenario.board.pieces) == (True, 4, True)
    assert len({(one.x, one.y) for one in scenario.board.pieces if isinstance(one, Building)}) == 4
    assert laid_out(wanted, scenario.board) == (scenario, False)


@pytest.mark.rule("BUILD-3")
@pytest.mark.parametrize("shooter", ["ada", "e1"])
@pytest.mark.parametrize(
    ("kind", "x", "mans"), [("infantry", 28, True), ("vehicle", 28, False), ("infantry", 40, False)]
)
def test_a_shooter_on_foot_mans_the_walls_if_it_would_have_a_target(shooter, kind, x, mans):
    gunner = {"weapons": [gun(range=18)], "traits": {"unit_type": kind}}
    ours, theirs = (gunner, POST) if shooter == "ada" else (POST, gunner)
    places = {"ada": (x, 6), "e1": (x, 6), shooter: (6, 6)}

    table = played_on(TOWN, MODULE, [pg(**ours)], [enemy(**theirs)], places, traits=ONE, rounds=1 + mans)

    assert table.battle.units[shooter].has(ON_THE_WALLS) == mans
    if mans:
        assert place_of(table, shooter) == (14, 6)
        assert len(told(table, Kind.ROLLED, unit=shooter, purpose=Purpose.HIT)) == 2


@pytest.mark.rule("BUILD-3")
def test_an_enemy_posted_on_a_building_starts_on_its_walls_and_shuts_that_wall():
    table = played_on(MANNED, MODULE, [pg(**POST)], [enemy(**POST)], {"ada": (2, 6)}, traits=ONE)

    assert table.battle.units["e1"].has(ON_THE_WALLS)
    assert [free_doors(table, 1)[table.terrain.nearest(x, 6)] for x in (9, 15)] == [False, True]


@pytest.mark.rule("BUILD-1", "BUILD-2")
@pytest.mark.parametrize(("strength", "wounds", "at_the_building"), [(9, 30, True), (3, 1, False)])
def test_a_character_shoots_at_a_building_when_debris_promises_more(strength, wounds, at_the_building):
    gunner = pg(weapons=[gun(strength=strength, ap=6)], rules=ROOTED)
    foe = enemy(**POST | {"wounds": wounds, "toughness": 1})

    table = played_on(MANNED, MODULE, [gunner], [foe], {"ada": (0, 6)}, traits=ONE, face=6)

    assert bool(noted(table, "building_debris", unit="e1")) == at_the_building
    assert bool(told(table, Kind.ATTACK_DECLARED)) != at_the_building
    assert not table.battle.units["e1"].alive


@pytest.mark.rule("BUILD-4")
def test_a_brawler_goes_in_after_its_foe_by_a_free_wall():
    brawler = pg(weapons=[blade()], wounds=30)

    table = played_on(
        MANNED, MODULE, [brawler], [enemy(**POST)], {"ada": (7, 6)}, traits=ONE, rounds=3, goals=(KILL,)
    )

    assert noted(table, "building_entered", unit="ada")
    assert noted(table, "building_contested")
    assert told(table, Kind.ATTACK_DECLARED, unit="ada", target="e1")


@pytest.mark.rule("BUILD-6")
@pytest.mark.parametrize(
    ("weapon", "x", "deed"), [(blade(), 22, "building_entered"), (gun(), 30, "building_aimed_at")]
)
def test_an_enemy_storms_or_shells_a_building_that_hides_a_character(weapon, x, deed):
    board = Board(40, 12, (HOUSE, Objective(x=12, y=6)))
    more = {"goals": (primary(GoalKind.ACTIVATE),), "objectives": 1, "rounds": 3, "traits": ONE, "face": 4}
    seeker = pg(weapons=[blade()], wounds=30)

    table = played_on(
        board, MODULE, [seeker], [enemy(weapons=[weapon], wounds=30)], {"ada": (8, 6), "e1": (x, 6)}, **more
    )

    assert noted(table, deed, unit="e1")


@pytest.mark.rule("BUILD-4")
@pytest.mark.parametrize(("face", "found"), [(4, False), (5, True)])
def test_an_objective_by_a_building_is_searched_for_inside_and_the_finder_comes_out(face, found):
    board = Board(40, 12, (HOUSE, Objective(x=25, y=6), Objective(x=15, y=6)))
    more = {"goals": (primary(GoalKind.ACTIVATE),), "objectives": 2, "rounds": 7, "traits": ONE, "face": face}

    table = played_on(board, MODULE, [pg(weapons=[blade()])], [], {"ada": (6, 6)}, **more)

    assert len(told(table, Kind.ROLLED, rule="search_building")) == (1 if found else 6)
    assert [event.target for event in told(table, Kind.TOOK)] == ["objective2", "objective1"] * found
    assert bool(noted(table, "building_left")) == found
    assert table.terrain.heights[table.at["ada"]] == (0 if found else HOUSE.height)
