"""What a file says, before it is fitted to a sheet. A value that the file lacks is None."""

from typing import Literal

from msgspec import Struct, field

from engine.data.sheet import with_fields
from engine.data.stats import SHEET_STATS, Stat


class Weapon(Struct):
    name: str
    type: Literal["ranged", "melee"]
    range: int | None = None
    attacks: str | None = None
    strength: int | None = None
    skill: int | None = None
    ap: int | None = None
    damage: str | None = None
    abilities: list[str] = []
    # How many of it each model carries.
    count: int = 1


@with_fields((stat.value, int | None, None) for stat in SHEET_STATS)
class Model(Struct):
    """One kind of model."""

    name: str
    count: int = 1
    class_id: str | None = field(default=None, name="class")
    keywords: list[str] = []
    weapons: list[Weapon] = []

    def __getitem__(self, stat: Stat) -> int | None:
        value: int | None = getattr(self, stat)
        return value

    def __setitem__(self, stat: Stat, value: int | None) -> None:
        setattr(self, stat, value)


class Loss(Struct, frozen=True):
    """Something that was not carried over as it was written."""

    field: str
    why: str

    def __str__(self) -> str:
        return f"{self.field}: {self.why}"


class Unit(Struct):
    name: str
    models: list[Model] = []
    losses: list[Loss] = []


class Reading(Struct):
    """All that was read from a file. `losses` are those that belong to no unit."""

    units: list[Unit] = []
    losses: list[Loss] = []
