"""Which models of a unit take its wounds. A module may replace the format's way (ATK-4)."""

from collections.abc import Mapping
from fractions import Fraction

from engine.core.hooks import Query
from engine.core.modules import Replaceable
from engine.core.play import Play
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.numbers import Number
from engine.data.prompts import Strike
from engine.data.sheet import Weapon
from engine.data.unit import Unit

Chances = Mapping[int, Fraction]


class Exposed(Data, frozen=True):
    """A model that an attack can reach. With `passes_on` it can hand a wound to the others."""

    wounds: int
    save: int
    passes_on: int = 0


class Squad(Data, frozen=True):
    """A target whose models do not all save alike, nearest first, with the module that shares its wounds."""

    rule: str
    models: tuple[Exposed, ...]


class Blows(Data, frozen=True):
    """The wounds of one attack, for the odds: so many that can be saved and so many that cannot."""

    savable: int
    unsavable: int
    damage: tuple[tuple[int, Fraction], ...]
    past_extra_save: Fraction
    # A failed save that shows this or less is thrown again.
    rerolled: int = 0

    def fails(self, save: int) -> Fraction:
        once, again = Fraction(save - 1, 6), Fraction(min(self.rerolled, save - 1), 6)
        return (once - again + again * once) * self.past_extra_save


class Allocation:
    def queue(self, battle: Battle, unit: Unit, weapon: Weapon | None) -> list[int]:
        """The models that can be hurt, in the order in which they fall."""
        raise NotImplementedError

    def apart(self, unit: Unit) -> list[int]:
        """The models that have values of their own."""
        raise NotImplementedError

    def save(self, query: Query, model: int) -> Number:
        raise NotImplementedError

    def squad(self, query: Query, save: int) -> Squad | None:
        """The target's models with their saves, or None if they all save on `save`."""
        raise NotImplementedError

    def share(self, play: Play, strike: Strike, savable: int, unsavable: int) -> None:
        raise NotImplementedError

    def chances(self, squad: Squad, blows: Blows) -> Chances:
        """The chance of each number of wounds lost, if wounds that allow no save go first."""
        raise NotImplementedError


ALLOCATION = Replaceable[Allocation]()


def allocation_for(battle: Battle, unit: Unit) -> Allocation | None:
    return ALLOCATION.in_use(battle) if len(unit.models) > 1 else None


def queue_of(battle: Battle, unit: Unit, weapon: Weapon | None = None) -> list[int]:
    allocation = allocation_for(battle, unit)
    return allocation.queue(battle, unit, weapon) if allocation else unit.living_models


def models_apart(battle: Battle, unit: Unit) -> list[int]:
    allocation = allocation_for(battle, unit)
    return allocation.apart(unit) if allocation else []
