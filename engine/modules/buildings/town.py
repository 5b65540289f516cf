"""The buildings on the table, and who is in each."""

from enum import StrEnum

from msgspec.structs import replace

from engine.core.hooks import BATTLE_BEGAN, Family, rule
from engine.core.modules import Bearer, Trait, module
from engine.core.play import Play
from engine.core.steps import Record
from engine.data.attached import Attached
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.unit import Unit
from engine.modules.unit_types import UNIT_TYPE

TOUGHNESS = 8
HIT_ON = 2
MOST_BUILDINGS = 20


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


GARRISONS = {Size.SMALL: 1, Size.MEDIUM: 2, Size.LARGE: 3}
COUNTS = {
    Size.SMALL: Trait("small_buildings", Bearer.MISSION, range(7), 1),
    Size.MEDIUM: Trait("medium_buildings", Bearer.MISSION, range(7), 1),
    Size.LARGE: Trait("large_buildings", Bearer.MISSION, range(7), 0),
}
SPARES_CHARACTERS = Trait("debris_spares_characters", Bearer.HOUSE_RULES, (0, 1), 1)

BUILDINGS = module("buildings", "BUILD-1", UNIT_TYPE, *COUNTS.values(), SPARES_CHARACTERS)
# A unit has one of the two at most, with the building's number as its amount.
INDOORS = rule("indoors", "BUILD-3", Family.CONDITION, module=BUILDINGS)
ON_THE_WALLS = rule("on_the_walls", "BUILD-3", Family.CONDITION, module=BUILDINGS)


class Building(Data, frozen=True):
    """One building. `searched` once its objective has been found."""

    number: int
    size: Size
    lost: int = 0
    searched: bool = False

    @property
    def garrison(self) -> int:
        return GARRISONS[self.size]

    @property
    def capacity(self) -> int:
        return 2 * self.garrison

    @property
    def points(self) -> int:
        return 10 * self.garrison

    @property
    def left(self) -> int:
        return self.points - self.lost

    @property
    def debris_on(self) -> int:
        return 3 if self.lost > (self.points + 1) // 2 else 4


class Town(Record, frozen=True, tag="buildings_town"):
    """All the buildings. One that falls stays in the list, so that the numbers never change."""

    buildings: tuple[Building, ...] = ()


def buildings(battle: Battle) -> tuple[Building, ...]:
    return battle.record(Town()).buildings


def not_collapsed(battle: Battle) -> list[Building]:
    return [one for one in buildings(battle) if one.left]


def building(battle: Battle, number: int) -> Building:
    return buildings(battle)[number - 1]


def put_up(play: Play, size: Size) -> Building:
    new = Building(len(buildings(play.battle)) + 1, size)
    play.keep(Town((*buildings(play.battle), new)))
    return new


def change(play: Play, number: int, **changes: int) -> Building:
    town = buildings(play.battle)
    play.keep(Town(tuple(replace(one, **changes) if one.number == number else one for one in town)))
    return building(play.battle, number)


def address(unit: Unit) -> int:
    """The number of the building that it is in, or 0."""
    return next((held.amount for held in unit.rules if held.rule in (INDOORS, ON_THE_WALLS)), 0)


def occupants(battle: Battle, number: int) -> list[Unit]:
    return [unit for unit in battle.on_table if address(unit) == number]


def defenders(battle: Battle, number: int) -> list[Unit]:
    return [unit for unit in occupants(battle, number) if unit.has(ON_THE_WALLS)]


def place(play: Play, key: str, number: int, post: str = INDOORS) -> None:
    """Puts a unit in a building or, with number 0, outside."""
    play.detach(key, INDOORS)
    play.detach(key, ON_THE_WALLS)
    if number:
        play.attach(key, Attached(post, amount=number))


@BATTLE_BEGAN.on(BUILDINGS)
def _as_the_mission_says(play: Play) -> None:
    for size, count in COUNTS.items():
        for _ in range(count.read(play.battle.traits)):
            put_up(play, size)
