from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from msgspec import Struct, defstruct

from engine.data.abilities import Ability
from engine.data.attached import Attached
from engine.data.base import Data, Traits
from engine.data.dice import ONE, Dice
from engine.data.stats import NO_SAVE, SheetValue

S = TypeVar("S", bound=Struct)

MAGAZINE = 3


class Stats(Data, frozen=True):
    move: int
    strength: int
    toughness: int
    wounds: int
    melee_skill: int
    ballistic_skill: int
    save: int
    invulnerable: int = NO_SAVE
    ignore_wounds: int = NO_SAVE


def with_fields(fields: Iterable[tuple[Any, ...]]) -> Callable[[type[S]], type[S]]:
    """Adds keyword fields to a struct, each a name, a type and any default."""

    def extend(cls: type[S]) -> type[S]:
        doc = {"__doc__": cls.__doc__}
        made = defstruct(
            cls.__name__, list(fields), bases=(cls,), module=cls.__module__, namespace=doc, kw_only=True
        )
        return cast(type[S], made)

    return extend


def with_columns(values: Iterable[SheetValue]) -> Callable[[type[S]], type[S]]:
    """Gives a struct a field for each of these values, named as in the database."""
    return with_fields((v.column, int) if v.default is None else (v.column, int, v.default) for v in values)


class Weapon(Data, frozen=True):
    """A melee weapon has no range. `rules` holds its abilities and modifications.

    `count` is how many the whole unit has at full strength, with 0 for one to each model. Weapons with the
    same `mode_of` are the modes of one gun.
    """

    key: str
    name: str
    range: int = 0
    attacks: Dice = ONE
    damage: Dice = ONE
    ap: int = 0
    strength: int | None = None
    skill: int | None = None
    rules: tuple[Attached, ...] = ()
    shots: int = 0
    reloaded: bool = False
    traits: Traits = ()
    count: int = 0
    mode_of: str = ""

    @property
    def ranged(self) -> bool:
        return self.range > 0


# It has no name of its own: pages word it in the reader's language.
BARE_HANDS = Weapon("bare_hands", "")


class Sheet(Data, frozen=True):
    """A PG, an enemy profile or an ally, with base values. `rules` holds scars and prestige."""

    key: str
    name: str
    stats: Stats
    weapons: tuple[Weapon, ...] = ()
    class_: str = ""
    keywords: tuple[str, ...] = ()
    rules: tuple[Attached, ...] = ()
    models: int = 1
    traits: Traits = ()
    abilities: tuple[Ability, ...] = ()
    # The name of a class that the master wrote.
    class_name: str = ""
    fires_everything: bool = False
