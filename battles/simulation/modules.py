"""Which house-rule modules the bots play. With any other on, there is no forecast."""

from collections.abc import Callable

from engine.data.setup import Setup
from engine.modules.battlegroups import BATTLEGROUPS
from engine.modules.buildings.town import BUILDINGS, COUNTS
from engine.modules.height_sight import HEIGHT_SIGHT
from engine.modules.nearest_first import NEAREST_FIRST
from engine.modules.open_assault.traits import OPEN_ASSAULT
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.modules.reserves import RESERVES
from engine.modules.spread import SPREAD
from engine.modules.unit_types import UNIT_TYPE, UnitType

_AIRBORNE = (UnitType.JUMP, UnitType.JETBIKE, UnitType.FLYING_MONSTER, UnitType.AIRCRAFT)


def _always(_setup: Setup) -> bool:
    return True


def _nobody_leaves_the_ground(setup: Setup) -> bool:
    sheets = (*setup.party, *setup.allies, *setup.followers, *setup.profiles)
    return all(UNIT_TYPE.read(sheet.traits) not in _AIRBORNE for sheet in sheets)


def _has_no_buildings(setup: Setup) -> bool:
    return not any(count.read(setup.traits) for count in COUNTS.values())


# A module belongs here once the board answers its facts, and both sides' bots allow for it.
PLAYED: dict[str, Callable[[Setup], bool]] = {
    NEAREST_FIRST: _always,
    SPREAD: _always,
    HEIGHT_SIGHT: _always,
    OPEN_MOVEMENT: _nobody_leaves_the_ground,
    OPEN_ASSAULT: _always,
    RESERVES: _always,
    BATTLEGROUPS: _always,
    BUILDINGS: _has_no_buildings,
}


def played(setup: Setup) -> tuple[str, ...]:
    return tuple(module for module in setup.house_rules.modules if module in PLAYED and PLAYED[module](setup))


def unplayed(setup: Setup) -> tuple[str, ...]:
    return tuple(module for module in setup.house_rules.modules if module not in played(setup))
