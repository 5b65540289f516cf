"""Which extra values a thing is asked for, and how they are stored."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.core.modules import MODULES, AnyTrait, Bearer, are_valid_traits, traits_of
from engine.data.base import Traits
from rulebook.names import rule_name

Modules = Collection[str]


class Holder(NamedTuple):
    bearer: Bearer
    enemy: bool = False

    def asked(self, modules: Modules = MODULES) -> list[AnyTrait]:
        found = traits_of((id_ for id_ in MODULES if id_ in modules), self.bearer)
        return [trait for trait in found if self.enemy or not trait.enemies_only]

    @property
    def weapon(self) -> "Holder":
        return Holder(Bearer.WEAPON, self.enemy)

    def tidy(self, pairs: Iterable[tuple[str, int | str]]) -> Traits:
        """The traits sorted by name and without defaults, so that equal sheets are stored alike."""
        defaults = {(trait.name, trait.default) for trait in self.asked()}
        return tuple(sorted(pair for pair in pairs if pair not in defaults))

    def fault(self, traits: Traits) -> str:
        """What is wrong with values that come from outside, if anything."""
        known = {trait.name for trait in self.asked()}
        for name, value in traits:
            if name not in known:
                return _("No module asks for “%(name)s” here.") % {"name": quotable(name)}
            if not are_valid_traits(((name, value),), self.bearer):
                words = {"name": rule_name(name), "value": quotable(value)}
                return _("“%(name)s” cannot be “%(value)s”.") % words
        return "" if are_valid_traits(traits, self.bearer) else _("A value is given twice.")


CHARACTER = Holder(Bearer.UNIT)
ENEMY = Holder(Bearer.UNIT, enemy=True)
MISSION = Holder(Bearer.MISSION)
HOUSE_RULES = Holder(Bearer.HOUSE_RULES)


def quotable(given: object) -> str:
    return "".join(filter(str.isprintable, str(given)[:40]))


def is_yes_or_no(trait: AnyTrait) -> bool:
    return trait.values == (0, 1)
