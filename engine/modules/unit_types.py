"""What sort of thing a unit is, which several modules ask."""

from enum import StrEnum

from engine.core.modules import Bearer, Trait
from engine.data.unit import Unit


class UnitType(StrEnum):
    INFANTRY = "infantry"
    SWARM = "swarm"
    BULKY = "bulky"
    JUMP = "jump"
    BIKE = "bike"
    JETBIKE = "jetbike"
    MONSTER = "monster"
    FLYING_MONSTER = "flying_monster"
    WALKER = "walker"
    VEHICLE = "vehicle"
    COLOSSAL = "colossal"
    AIRCRAFT = "aircraft"


ON_FOOT = (UnitType.INFANTRY, UnitType.SWARM, UnitType.BULKY, UnitType.JUMP)
UNIT_TYPE = Trait(
    "unit_type", Bearer.UNIT, [kind.value for kind in UnitType], UnitType.INFANTRY.value, open=True
)


def type_of(unit: Unit) -> UnitType:
    return UnitType(UNIT_TYPE.read(unit.traits))
