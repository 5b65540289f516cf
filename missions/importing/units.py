"""What a file says, before it is fitted to a sheet.

A value that the file lacks is None. So is one that cannot be read, and `unread` then has the cell as it was
written, for the preview to ask about. Its keys are `Stat`s, with `Stat.HIT` for a weapon's skill, or `COUNT`.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from engine.data.sheet import with_fields
from engine.data.stats import SHEET_STATS, Stat
from engine.keywords import is_among

COUNT = "count"


class Weapon(Struct):
    """Each bearer has `count` of it. With no `total`, every model of its kind is a bearer.

    The modes of one weapon have that weapon's name as their `mode_of`.
    """

    name: str
    type: Literal["ranged", "melee"]
    range: int | None = None
    attacks: str | None = None
    strength: int | None = None
    skill: int | None = None
    ap: int | None = None
    damage: str | None = None
    abilities: list[str] = []
    count: int = 1
    total: int | None = None
    mode_of: str = ""
    unread: dict[str, str] = {}

    def shared_by(self, models: int) -> "Weapon":
        """The same weapon, with the `count` that its total gives each bearer among so many models."""
        each, over = divmod(self.total or self.count * models, models)
        return replace(self, count=max(each, 1), total=self.total if over else None)


class Reminder(Struct, frozen=True):
    name: str
    text: str = ""


@with_fields((stat.value, int | None, None) for stat in SHEET_STATS)
class Model(Struct):
    """One kind of model. It is `named` if its name is one that its owner gave it."""

    name: str
    count: int = 1
    class_id: str | None = field(default=None, name="class")
    keywords: list[str] = []
    weapons: list[Weapon] = []
    abilities: list[Reminder] = []
    named: bool = False
    unread: dict[str, str] = {}

    def __getitem__(self, stat: Stat) -> int | None:
        value: int | None = getattr(self, stat)
        return value

    def __setitem__(self, stat: Stat, value: int | None) -> None:
        setattr(self, stat, value)

    @property
    def fires_everything(self) -> bool:
        return is_among("vehicle", self.keywords) or is_among("monster", self.keywords)

    @property
    def has_melee_weapon(self) -> bool:
        return any(weapon.type == "melee" for weapon in self.weapons)

    def total_of(self, weapon: Weapon) -> int:
        return weapon.total or weapon.count * self.count

    def take_values_from_weapons(self) -> None:
        """Fills in the Strength and skills that it lacks. The weakest blade is the nearest to bare hands."""
        melee = [weapon for weapon in self.weapons if weapon.type == "melee"]
        ranged = [weapon for weapon in self.weapons if weapon.type == "ranged"]
        self._take(Stat.STRENGTH, (weapon.strength for weapon in melee))
        self._take(Stat.MELEE_SKILL, (weapon.skill for weapon in melee))
        self._take(Stat.BALLISTIC_SKILL, (weapon.skill for weapon in ranged))

    def _take(self, stat: Stat, values: Iterable[int | None]) -> None:
        self[stat] = self[stat] or min(filter(None, values), default=None)


class Loss(Struct, frozen=True):
    """Something that was not carried over as it was written. A `minor` one changes no number."""

    field: str
    why: str
    minor: bool = False

    def __str__(self) -> str:
        return f"{self.field}: {self.why}"


class Unit(Struct):
    name: str
    models: list[Model] = []
    losses: list[Loss] = []
    named: bool = False


class Reading(Struct):
    """All that was read from a file. `losses` are those that belong to no unit."""

    units: list[Unit] = []
    losses: list[Loss] = []
