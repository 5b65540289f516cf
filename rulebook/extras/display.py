"""Extra values as sheets show them, on a page or on paper."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.core.hooks import RULES
from engine.core.modules import MODULES, AnyTrait
from engine.data.base import Traits
from engine.data.sheet import Sheet
from rulebook.extras.traits import Holder, Modules, is_yes_or_no
from rulebook.names import rule_name, rule_text, trait_name


class Shown(NamedTuple):
    """A trait as a sheet shows it. `ref` is a line on the rules page."""

    name: str
    text: str
    ref: str


def _shown(trait: AnyTrait, value: int | str, modules: Modules) -> Shown:
    asker = next(id_ for id_, module in MODULES.items() if id_ in modules and trait in module.traits)
    name = rule_name(trait.name) if is_yes_or_no(trait) else trait_name(trait.name, value)
    return Shown(name, rule_text(trait.name), RULES[asker].ref)


def in_use(holder: Holder, traits: Traits, modules: Modules) -> list[Shown]:
    """The traits to show. A number counts even at its default, but not a 0 or an untouched choice."""
    values = ((trait, trait.read(traits)) for trait in holder.asked(modules))
    return [
        _shown(trait, value, modules)
        for trait, value in values
        if value != trait.default or (value and isinstance(value, int))
    ]


def on_sheet(holder: Holder, sheet: Sheet, modules: Modules) -> list[Shown]:
    of_weapons = (
        one._replace(name=f"{weapon.name} · {one.name}")
        for weapon in sheet.weapons
        for one in in_use(holder.weapon, weapon.traits, modules)
    )
    return [*in_use(holder, sheet.traits, modules), *of_weapons]


def names_of(modules: Modules) -> str:
    return ", ".join(map(rule_name, modules))


def played_with(modules: Modules) -> str:
    return _("Modules in play: %(modules)s.") % {"modules": names_of(modules)} if modules else ""
