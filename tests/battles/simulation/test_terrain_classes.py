"""Terrain by classes: rubble is substantial, a crater is poor ground and a building is solid."""

import numpy as np
import pytest
import shapely

from battles.simulation.features import Features
from engine.data.events import Kind
from engine.data.goals import GoalKind
from engine.data.prompts import Purpose
from engine.modules.terrain_classes import Ground
from missions.boards.data import Board, Building, Crater, Objective, Rubble
from tests.battles.simulation.scenes import KILL, ROOTED, one_round, place_of, played_on, primary, told
from tests.engine.table import blade, enemy, gun, pg

MODULE = "terrain_classes"
POST = {"weapons": [blade()], "rules": ROOTED, "wounds": 30}


@pytest.mark.parametrize(
    ("piece", "ground"),
    [
        (Rubble(x=6, y=5, width=5, depth=2, rotation=30), Ground.SUBSTANTIAL),
        (Crater(x=6, y=5, diameter=5), Ground.POOR),
    ],
)
def test_depths_agree_with_shapely(piece, ground):
    xy = np.array([(x, y) for x in range(0, 13, 2) for y in range(0, 11, 2)], dtype=float)
    shape = (
        shapely.Polygon(piece.corners()) if ground != Ground.POOR else shapely.Point(6, 5).buffer(2.5, 200)
    )
    features = Features((piece,), xy)
    for spot, start in enumerate(xy):
        lengths = [shapely.LineString([start, end]).intersection(shape).length for end in xy]
        assert features.depths(spot, ground) == pytest.approx(lengths, abs=0.03)


@pytest.mark.rule("GROUND-2", "GROUND-3")
@pytest.mark.parametrize("shooter", ["ada", "e1"])
@pytest.mark.parametrize(
    ("position", "needs"), [("a...........x", [3]), ("a...::::....x", [5]), ("a...:::::...x", [])]
)
def test_rubble_gives_soft_cover_and_more_than_four_inches_of_it_block_sight(shooter, position, needs):
    gunner = {"weapons": [gun()], "rules": ROOTED}
    ours, theirs = (gunner, POST) if shooter == "ada" else (POST, gunner)

    table, _ = one_round(MODULE, position, [pg(**ours)], [enemy(**theirs)])

    assert [event.need.value for event in told(table, Kind.ROLLED, purpose=Purpose.HIT)] == needs
    assert not told(table, Kind.CALLED_OFF)


@pytest.mark.rule("GROUND-3")
@pytest.mark.parametrize(("shooter", "shots"), [("infantry", 1), ("aircraft", 0)])
def test_infantry_in_rubble_is_in_cover_and_hidden_from_aircraft(shooter, shots):
    board = Board(26, 12, (Rubble(x=5, y=5, width=2, depth=2),))
    foe = enemy(weapons=[gun()], rules=ROOTED, traits={"unit_type": shooter})

    table = played_on(board, MODULE, [pg(**POST)], [foe], {"ada": (5, 5), "e1": (20, 5)})

    assert len(told(table, Kind.ATTACK_DECLARED)) == shots


@pytest.mark.rule("GROUND-3")
@pytest.mark.parametrize(("x", "covered"), [(5, False), (20, True)])
def test_a_unit_that_ends_its_move_in_rubble_is_marked_as_in_soft_cover(x, covered):
    board = Board(40, 12, (Rubble(x=25, y=6, width=16, depth=14),))

    table = played_on(board, MODULE, [pg(weapons=[blade()])], [enemy(**POST)], {"ada": (x, 6), "e1": (40, 6)})

    assert table.battle.units["ada"].has("soft_cover") == covered


@pytest.mark.rule("GROUND-1")
@pytest.mark.parametrize("mover", ["ada", "e1"])
@pytest.mark.parametrize(
    ("piece", "kind", "inches"),
    [
        (Rubble(x=20, y=6, width=40, depth=14), "infantry", 3),
        (Rubble(x=20, y=6, width=40, depth=14), "vehicle", 6),
        (Crater(x=20, y=6, diameter=60), "vehicle", 3),
        (Crater(x=20, y=6, diameter=60), "jetbike", 6),
    ],
)
def test_tough_ground_halves_the_move_of_those_that_it_is_tough_for(mover, piece, kind, inches):
    walker = {"weapons": [blade()], "traits": {"unit_type": kind}}
    ours, theirs = (walker, POST) if mover == "ada" else (POST, walker)
    places = {"ada": (30, 6), "e1": (30, 6), mover: (5, 6)}

    table = played_on(Board(40, 12, (piece,)), MODULE, [pg(**ours)], [enemy(**theirs)], places)

    assert place_of(table, mover) == (5 + inches, 6)


@pytest.mark.rule("GROUND-1")
def test_a_walk_goes_round_tough_ground_when_that_is_quicker():
    board = Board(26, 12, (Rubble(x=10, y=6, width=8, depth=1),))
    table = played_on(board, MODULE, [pg(**POST)], [enemy(**POST)], {"ada": (4, 6), "e1": (16, 6)})
    paths, start, end = table.paths_of(table.battle.units["ada"]), table.at["ada"], table.at["e1"]

    assert 12 < paths.walks(start)[end] < 15
    assert not table.terrain.rough_along(paths.route(start, end))


@pytest.mark.rule("GROUND-1")
def test_nobody_climbs_what_is_solid_and_a_marker_on_it_is_at_its_foot():
    board = Board(26, 12, (Building(x=12, y=6, width=6, depth=6, height=2), Objective(x=12, y=6)))
    arguments = ([pg(move=8)], [enemy(**POST)], {"ada": (8, 6), "e1": (26, 0)})
    more = {"goals": (primary(GoalKind.ACTIVATE),), "objectives": 1, "rounds": 3}

    tables = [played_on(board, modules, *arguments, **more) for modules in ("", MODULE)]

    assert [table.battle.goals[0].done for table in tables] == [True, True]
    assert [table.terrain.heights[table.at["ada"]] for table in tables] == [2, 0]


@pytest.mark.rule("GROUND-3")
def test_a_shooter_that_rubble_blinds_moves_to_where_it_sees():
    board = Board(26, 12, (Rubble(x=12, y=6, width=8, depth=2),))

    table = played_on(
        board, MODULE, [pg(weapons=[gun()])], [enemy(**POST)], {"ada": (4, 6), "e1": (20, 6)}, goals=(KILL,)
    )

    assert told(table, Kind.MOVED, unit="ada")
    assert told(table, Kind.ROLLED, unit="ada", purpose=Purpose.HIT)
