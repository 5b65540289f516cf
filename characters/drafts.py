"""A character's base values as plain data: a template, a copy, or what a player proposes."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from accounts.models import User
from characters.models import Character, Weapon
from characters.models.bases import BaseWeapon, comma_separated
from engine.data.abilities import Ability
from engine.data.base import Traits
from engine.data.sheet import Sheet, with_columns
from engine.data.stats import SHEET_VALUES


class WeaponValues(Struct, frozen=True, kw_only=True):
    """The columns of a weapon, but for the number that tells it from its bearer's others."""

    name: str
    range: int
    attacks: str
    damage: str
    ap: int
    strength: int | None
    skill: int | None
    abilities: str
    traits: Traits = ()
    count: int = 0
    mode_of: str = ""


def weapon_values(weapon: BaseWeapon) -> dict[str, Any]:
    return {name: getattr(weapon, name) for name in WeaponValues.__struct_fields__}


class DraftWeapon(WeaponValues, frozen=True):
    number: int


@with_columns(SHEET_VALUES)
class Draft(Struct, frozen=True):
    name: str
    class_id: str
    weapons: tuple[DraftWeapon, ...]
    traits: Traits = ()
    keywords: str = ""
    abilities: tuple[Ability, ...] = ()
    class_name: str = ""

    @classmethod
    def of(cls, character: Character, weapons: Iterable[Weapon]) -> "Draft":
        """The draft of a character. A new weapon gets a number that no other has."""
        weapons = list(weapons)
        last = max((weapon.number or 0 for weapon in weapons), default=0)
        drafts = tuple(
            DraftWeapon(weapon.number or last + n, **weapon_values(weapon))
            for n, weapon in enumerate(weapons, start=1)
        )
        values = {name: getattr(character, name) for name in cls.__struct_fields__ if name != "weapons"}
        return cls(**values, weapons=drafts)

    def build(self, owner: User | None) -> tuple[Character, list[Weapon]]:
        """An unsaved character and its weapons."""
        values = asdict(self)
        weapons = [Weapon(**asdict(weapon)) for weapon in values.pop("weapons")]
        return Character(owner=owner, **values), weapons

    def to_engine(self) -> Sheet:
        character, weapons = self.build(None)
        return Sheet(
            key="draft",
            name=self.name,
            stats=character.stats(),
            weapons=tuple(weapon.to_engine() for weapon in weapons),
            class_=self.class_id,
            keywords=comma_separated(self.keywords),
            traits=self.traits,
            abilities=self.abilities,
            class_name=self.class_name,
        )
