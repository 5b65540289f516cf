"""Who is in the air, which `height_sight` and `open_movement` both ask. It switches nothing on."""

from engine.core.hooks import Family, rule
from engine.data.battle import Battle
from engine.data.unit import Unit
from engine.modules.unit_types import UnitType, type_of

GROUNDED = rule("grounded", "MOVE-4", Family.CONDITION, module="open_movement")


def flies(battle: Battle, unit: Unit) -> bool:
    kind = type_of(unit)
    if kind == UnitType.FLYING_MONSTER:
        return not (unit.has(GROUNDED) or battle.engaged_with(unit.key))
    return kind == UnitType.AIRCRAFT
