"""A character's base values as plain data: a template, a copy, or what a player proposes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import asdict

from accounts.models import User
from characters.models import Character, Weapon
from characters.modules.showing import in_use
from characters.modules.traits import CHARACTER, Holder, Modules
from characters.words import rule_name
from engine.data.base import Traits
from engine.data.sheet import Sheet
from engine.data.stats import SHEET_STATS, Stat
from stratagems.words import STATS, notation


class DraftWeapon(Struct, frozen=True):
    number: int
    name: str
    range: int
    attacks: str
    damage: str
    ap: int
    strength: int | None
    skill: int | None
    abilities: str
    traits: Traits = ()


class Draft(Struct, frozen=True):
    name: str
    class_id: str
    move: int
    strength: int
    toughness: int
    wounds: int
    melee_skill: int
    ballistic_skill: int
    armour: int
    weapons: tuple[DraftWeapon, ...]
    traits: Traits = ()

    @classmethod
    def of(cls, character: Character, weapons: Iterable[Weapon]) -> "Draft":
        """A new weapon gets a number that no other has."""
        weapons = list(weapons)
        last = max((weapon.number or 0 for weapon in weapons), default=0)
        drafts = tuple(
            DraftWeapon(
                weapon.number or last + n, *(getattr(weapon, f) for f in DraftWeapon.__struct_fields__[1:])
            )
            for n, weapon in enumerate(weapons, start=1)
        )
        values = {name: getattr(character, name) for name in cls.__struct_fields__ if name != "weapons"}
        return cls(**values, weapons=drafts)

    def build(self, owner: User | None) -> tuple[Character, list[Weapon]]:
        """Neither is saved."""
        values = asdict(self)
        weapons = [Weapon(**asdict(weapon)) for weapon in values.pop("weapons")]
        return Character(owner=owner, **values), weapons

    def to_engine(self) -> Sheet:
        character, weapons = self.build(None)
        armed = tuple(weapon.to_engine() for weapon in weapons)
        return Sheet("draft", self.name, character.stats(), armed, self.class_id, traits=self.traits)


class Change(NamedTuple):
    what: str
    before: str
    after: str


def _extras(holder: Holder, traits: Traits, modules: Modules) -> str:
    return ", ".join(one.name for one in in_use(holder, traits, modules)) or "–"


def _shown(weapon: DraftWeapon, modules: Modules) -> dict[str, str]:
    return {
        _("Name"): weapon.name,
        str(STATS[Stat.RANGE]): notation(Stat.RANGE, weapon.range) if weapon.range else _("Melee"),
        str(STATS[Stat.ATTACKS]): weapon.attacks,
        str(STATS[Stat.DAMAGE]): weapon.damage,
        str(STATS[Stat.AP]): str(weapon.ap),
        str(STATS[Stat.STRENGTH]): str(weapon.strength or _("Bearer's")),
        _("Skill"): f"{weapon.skill}+" if weapon.skill else _("Bearer's"),
        _("Abilities"): weapon.abilities or "–",
        _("Values for modules"): _extras(CHARACTER.weapon, weapon.traits, modules),
    }


def changes(old: Draft, new: Draft, modules: Modules = ()) -> Iterator[Change]:
    """Every difference but the character's name, in the reader's language."""
    if old.class_id != new.class_id:
        yield Change(_("Class"), rule_name(old.class_id), rule_name(new.class_id))
    before, after = old.to_engine().stats, new.to_engine().stats
    for stat in SHEET_STATS:
        if (was := getattr(before, stat)) != (now := getattr(after, stat)):
            yield Change(str(STATS[stat]), notation(stat, was), notation(stat, now))
    had, has = (_extras(CHARACTER, draft.traits, modules) for draft in (old, new))
    if had != has:
        yield Change(_("Values for modules"), had, has)
    earlier = {weapon.number: weapon for weapon in old.weapons}
    for weapon in new.weapons:
        if original := earlier.pop(weapon.number, None):
            changed = _shown(weapon, modules)
            for what, text in _shown(original, modules).items():
                if text != changed[what]:
                    yield Change(f"{weapon.name} · {what}", text, changed[what])
        else:
            yield Change(_("Weapon"), "–", weapon.name)
    yield from (Change(_("Weapon"), weapon.name, "–") for weapon in earlier.values())
