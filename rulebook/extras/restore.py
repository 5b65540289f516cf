"""Modules and extra values that come from a file."""

from django.utils.translation import gettext as _

from common.validation import InvalidRecord
from engine.data.base import Traits
from engine.data.battle import Battle
from engine.data.setup import HouseRules
from engine.data.sheet import Sheet
from engine.data.unit import Unit
from rulebook.extras.traits import ENEMY, HOUSE_RULES, MISSION, Holder
from rulebook.forms.switches import fault


def clean_traits(holder: Holder, thing: str, traits: Traits) -> Traits:
    if problem := holder.fault(traits):
        raise InvalidRecord(thing, _("Values for modules"), problem)
    return holder.tidy(traits)


def check_modules(thing: str, rules: HouseRules) -> None:
    if problem := fault(rules.modules) or HOUSE_RULES.fault(rules.settings):
        raise InvalidRecord(thing, _("Optional modules"), problem)


def check_battle_modules(thing: str, battle: Battle) -> None:
    check_modules(thing, battle.house_rules)
    clean_traits(MISSION, thing, battle.traits)
    bearers: list[Unit | Sheet] = [*battle.units.values(), *battle.profiles]
    for bearer in bearers:
        clean_traits(ENEMY, thing, bearer.traits)
        for weapon in bearer.weapons:
            clean_traits(ENEMY.weapon, thing, weapon.traits)
