"""Terrain by classes. `pace` and `verdict` are pure, so a board's geometry can feed them too."""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from engine.core.hooks import INCOMING, VALUE, Family, Query, rule
from engine.core.modules import module
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.prompts import Fact
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.modules.cover import gives
from engine.modules.sightlines import Sight
from engine.modules.unit_types import ON_FOOT, UNIT_TYPE, UnitType, type_of
from engine.procedures.sight import Verdict, obstacle
from engine.rules.terrain import HALF_HIDDEN, HALF_HIDDEN_SAVE

TERRAIN_CLASSES = module("terrain_classes", "GROUND-1", UNIT_TYPE)
SOFT_COVER = rule("soft_cover", "GROUND-2", Family.TOGGLE, module=TERRAIN_CLASSES)
BODY_COVER = rule("body_cover", "GROUND-2", Family.MODULE, module=TERRAIN_CLASSES)
VEILED = rule("ground_veiled", "GROUND-3", Family.MODULE, module=TERRAIN_CLASSES)
TOO_DEEP = obstacle(rule("ground_too_deep", "GROUND-3", Family.OTHER, module=TERRAIN_CLASSES))
BEHIND_SOLID = obstacle(rule("ground_solid", "GROUND-3", Family.OTHER, module=TERRAIN_CLASSES))
OVERHEAD = obstacle(rule("ground_overhead", "GROUND-3", Family.OTHER, module=TERRAIN_CLASSES))
CLEAR = "ground_clear"

FEATURE = "ground_feature"
INSIDE = "ground_inside"
ROAD_BONUS = 2


class Ground(StrEnum):
    OPEN = "open"
    SMALL = "small"
    ROAD = "road"
    POOR = "poor"
    INSUBSTANTIAL = "insubstantial"
    SUBSTANTIAL = "substantial"
    SOLID = "solid"
    STEEP = "steep"
    BARRIER = "barrier"


SEEN_THROUGH = {Ground.INSUBSTANTIAL: 6, Ground.SUBSTANTIAL: 4}
_AIRBORNE = (UnitType.JUMP, UnitType.JETBIKE, UnitType.FLYING_MONSTER, UnitType.AIRCRAFT)
# At a table only the threshold is measured: each answer after 0 stands for one of these depths.
ANSWERS: list[dict[Ground, float]] = [
    {},
    *({kind: inches + over} for kind, inches in SEEN_THROUGH.items() for over in (0.0, 1.0)),
    {Ground.SOLID: 1},
]


def pace(kind: UnitType, ground: Ground, move: float, longest: int | None = None) -> float:
    """How far a move made wholly on that ground goes: 0 where it is impassable.

    A burden that sets a `longest` move also keeps jump troops on foot.
    """
    if longest is not None:
        return min(longest, pace(UnitType.INFANTRY if kind == UnitType.JUMP else kind, ground, move))
    if kind in _AIRBORNE:
        return move
    if ground in (Ground.SOLID, Ground.STEEP, Ground.BARRIER):
        return 0
    if ground == Ground.POOR or (ground in SEEN_THROUGH and kind in ON_FOOT):
        return move / 2
    return move + ROAD_BONUS if ground == Ground.ROAD else move


def _from_the_air(shooter: UnitType, target: UnitType) -> bool:
    return shooter == UnitType.AIRCRAFT and target in ON_FOOT


def verdict(
    shooter: UnitType, target: UnitType, depths: Mapping[Ground, float], *, inside: bool = False
) -> Verdict:
    """Judges a line of sight.

    `depths` has the inches of each class that the line crosses. The target may be `inside` a feature.
    """
    veiled = inside or any(depths.get(kind) for kind in SEEN_THROUGH)
    if depths.get(Ground.SOLID):
        return Verdict(BEHIND_SOLID, blocked=True)
    if any(depths.get(kind, 0) > inches for kind, inches in SEEN_THROUGH.items()):
        return Verdict(TOO_DEEP, blocked=True, cover=True)
    if inside and _from_the_air(shooter, target):
        return Verdict(OVERHEAD, blocked=True, cover=True)
    return Verdict(VEILED if veiled else CLEAR, cover=veiled)


def _asks(_battle: Battle, shooter: Unit, target: Unit) -> Iterator[Fact]:
    yield Fact(FEATURE, high=len(ANSWERS) - 1)
    if _from_the_air(type_of(shooter), type_of(target)):
        yield Fact(INSIDE)


def _judges(_battle: Battle, shooter: Unit, target: Unit, answers: Mapping[str, int]) -> Verdict:
    depths = ANSWERS[answers.get(FEATURE, 0)]
    return verdict(type_of(shooter), type_of(target), depths, inside=bool(answers.get(INSIDE)))


def _half_hidden(query: Query, _held: Attached) -> int:
    return query.foe is not None and query.foe.has(HALF_HIDDEN)


_SIGHT = Sight(_asks, _judges)
_SIGHT.plug_in(TERRAIN_CLASSES)
# A half hidden target has body cover in place of the better save.
HALF_HIDDEN_SAVE.by(TERRAIN_CLASSES)(lambda _query: 0)
gives(VALUE, BODY_COVER, Stat.BODY_COVER, _half_hidden)
gives(VALUE, VEILED, Stat.SOFT_COVER, lambda query, _held: _SIGHT.gives_cover(query))
gives(INCOMING, SOFT_COVER, Stat.SOFT_COVER, lambda _query, _held: 1)
VALUE.always(SOFT_COVER, Stat.IN_COVER)
