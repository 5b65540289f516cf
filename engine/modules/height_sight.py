"""Line of sight by heights and densities. `verdict` is pure, so a board's geometry can feed it too."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from engine.core.hooks import VALUE, Family, Query, rule
from engine.core.modules import Bearer, Trait, module
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.prompts import Fact
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.modules.cover import ignores_cover
from engine.modules.flying import flies
from engine.modules.sightlines import Sight
from engine.modules.unit_types import UNIT_TYPE, UnitType, type_of
from engine.procedures.sight import Verdict, obstacle

# 0 stands for the height of the unit's type.
HEIGHT = Trait("sight_height", Bearer.UNIT, range(7), 0, open=True)
HEIGHT_SIGHT = module("height_sight", "SIGHT-1", UNIT_TYPE, HEIGHT)
SCREENED = rule("sight_screened", "SIGHT-2", Family.MODULE, module=HEIGHT_SIGHT)
HIDDEN = obstacle(rule("sight_hidden", "SIGHT-2", Family.OTHER, module=HEIGHT_SIGHT))
TOO_DEEP = obstacle(rule("sight_too_deep", "SIGHT-4", Family.OTHER, module=HEIGHT_SIGHT))
CLEAR = "sight_clear"
OVERLOOKED = "sight_overlooked"

TERRAIN = "sight_terrain"
FLOOR = "sight_floor"
# 0 for a unit that is not in the line, or else 1 more than its floor.
BETWEEN = "sight_between"
TOP_FLOOR = 3
FLYING_HEIGHT = 6
_HEIGHTS = {
    UnitType.SWARM: 1,
    UnitType.INFANTRY: 2,
    UnitType.JUMP: 2,
    UnitType.BULKY: 3,
    UnitType.BIKE: 3,
    UnitType.JETBIKE: 3,
    UnitType.MONSTER: 4,
    UnitType.FLYING_MONSTER: 4,
    UnitType.WALKER: 4,
    UnitType.VEHICLE: 5,
    UnitType.COLOSSAL: 6,
}


class Terrain(StrEnum):
    WOODS = "woods"
    RUINS = "ruins"
    IMPASSABLE = "impassable"


DENSITY = {Terrain.WOODS: 6, Terrain.RUINS: 3, Terrain.IMPASSABLE: 0}
# At a table only the threshold is measured: each answer after 0 stands for one of these depths.
_ANSWERS: list[dict[Terrain, float]] = [
    {},
    *({kind: DENSITY[kind] + over} for kind in (Terrain.WOODS, Terrain.RUINS) for over in (0.0, 1.0)),
    {Terrain.IMPASSABLE: 1},
]


class Figure(NamedTuple):
    key: str
    height: int
    flying: bool = False


def figure(battle: Battle, unit: Unit, floor: int = 0) -> Figure:
    if flies(battle, unit):
        return Figure(unit.key, FLYING_HEIGHT, flying=True)
    return Figure(unit.key, (HEIGHT.read(unit.traits) or _HEIGHTS[type_of(unit)]) + 3 * floor)


def verdict(
    shooter: Figure, target: Figure, between: Iterable[Figure], depths: Mapping[Terrain, float]
) -> Verdict:
    """Judges a line of sight.

    `depths` has the inches of each kind of terrain that the line passes through.
    """
    in_line = list(between)
    lowered = 3 if shooter.flying else 0
    heights = {one.key: one.height - lowered for one in in_line if not one.flying}
    counted = {key: height for key, height in heights.items() if height > shooter.height - 3}
    tallest = (max(counted, key=counted.__getitem__),) if counted else ()
    if any(depth > DENSITY[kind] for kind, depth in depths.items()):
        return Verdict(TOO_DEEP, blocked=True, cover=bool(counted))
    if not counted:
        return Verdict(OVERLOOKED if in_line else CLEAR)
    hidden = max(counted.values()) >= target.height + 2
    return Verdict(HIDDEN if hidden else SCREENED, blocked=hidden, cover=True, by=tallest)


def _asks(battle: Battle, shooter: Unit, target: Unit) -> Iterator[Fact]:
    yield Fact(TERRAIN, high=len(_ANSWERS) - 1)
    for unit in (shooter, target):
        if not flies(battle, unit):
            yield Fact(FLOOR, high=TOP_FLOOR, unit=unit.key)
    for unit in battle.on_table:
        if unit.key not in (shooter.key, target.key) and not unit.lurking:
            yield Fact(BETWEEN, high=TOP_FLOOR + 1, unit=unit.key)


def _end(battle: Battle, unit: Unit, answers: Mapping[str, int]) -> Figure:
    return figure(battle, unit, answers.get(f"{FLOOR}:{unit.key}", 0))


def _between(battle: Battle, answers: Mapping[str, int]) -> list[Figure]:
    places = ((unit, answers.get(f"{BETWEEN}:{unit.key}", 0)) for unit in battle.on_table)
    return [figure(battle, unit, place - 1) for unit, place in places if place]


def _judges(battle: Battle, shooter: Unit, target: Unit, answers: Mapping[str, int]) -> Verdict:
    ends = _end(battle, shooter, answers), _end(battle, target, answers)
    return verdict(*ends, _between(battle, answers), _ANSWERS[answers.get(TERRAIN, 0)])


def _heights(query: Query) -> dict[str, int]:
    battle = query.battle
    figures = [*(_end(battle, unit, query.facts) for unit in battle.on_table), *_between(battle, query.facts)]
    return {one.key: one.height for one in figures}


_SIGHT = Sight(_asks, _judges, _heights)
_SIGHT.plug_in(HEIGHT_SIGHT)


@VALUE.on(SCREENED, Stat.WARD)
def _on_five_or_six(query: Query, _held: Attached) -> int:
    return 2 if _SIGHT.gives_cover(query) and not ignores_cover(query) else 0
