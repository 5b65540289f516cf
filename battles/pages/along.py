"""The weapons that attack along with the declared one, each with the ways to aim it elsewhere."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.pages.buttons import Button, encode, toggle
from engine.data import commands as do
from engine.views.battle import BattleView
from engine.views.prompts import AlongView
from engine.views.units import Who
from rulebook.log_lines import fact_name


class AlongRow(NamedTuple):
    weapon: AlongView
    facts: list[Button]
    targets: list[tuple[Who, str]]
    others: list[Button]


def along_row(view: BattleView, weapon: AlongView) -> AlongRow:
    key, target = weapon.weapon_key, weapon.target.key if weapon.target else ""
    said = {fact.key: fact.value for fact in weapon.facts}
    facts = [
        toggle(
            fact_name(fact.name),
            do.Split(key, target, said | {fact.key: 1 - fact.value}),
            on=bool(fact.value),
        )
        for fact in weapon.facts
        if (fact.low, fact.high) == (0, 1) and not fact.unit
    ]
    targets = [
        (view.units[other].who, encode(do.Split(key, other))) for other in weapon.targets if other != target
    ]
    others = [Button(_("It holds back"), encode(do.Split(key)), "small")] if target else []
    others += [
        Button(name, encode(do.Split(mode, target)), "small", icon="arrow-left-right")
        for mode, name in weapon.modes
    ]
    return AlongRow(weapon, facts, targets, others)
