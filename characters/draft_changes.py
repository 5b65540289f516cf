"""How a proposed character differs from its template, in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.drafts import Draft, DraftWeapon
from engine.data.abilities import Ability
from engine.data.base import Traits
from engine.data.stats import SHEET_STATS, Stat
from rulebook.abilities import ability_in_full
from rulebook.effects import STATS, notation
from rulebook.extras.display import in_use
from rulebook.extras.traits import CHARACTER, Holder, Modules
from rulebook.names import class_title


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
        _("Number"): str(weapon.count or 1),
        _("Values for modules"): _extras(CHARACTER.weapon, weapon.traits, modules),
    }


def _ability_changes(old: Sequence[Ability], new: Sequence[Ability]) -> Iterator[Change]:
    gone = [ability for ability in old if ability not in new]
    for ability in (one for one in new if one not in old):
        was = next((one for one in gone if one.name == ability.name), None)
        gone = [one for one in gone if one is not was]
        yield Change(ability.name, ability_in_full(was) if was else "–", ability_in_full(ability))
    yield from (Change(ability.name, ability_in_full(ability), "–") for ability in gone)


def changes(old: Draft, new: Draft, modules: Modules = ()) -> Iterator[Change]:
    """Every difference but the character's name, in the reader's language."""
    if (old.class_id, old.class_name) != (new.class_id, new.class_name):
        yield Change(_("Class"), *(class_title(one.class_id, one.class_name) for one in (old, new)))
    before, after = old.to_engine().stats, new.to_engine().stats
    for stat in SHEET_STATS:
        if (was := getattr(before, stat)) != (now := getattr(after, stat)):
            yield Change(str(STATS[stat]), notation(stat, was), notation(stat, now))
    if old.keywords != new.keywords:
        yield Change(_("Keywords"), old.keywords or "–", new.keywords or "–")
    yield from _ability_changes(old.abilities, new.abilities)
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
