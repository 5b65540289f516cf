"""The card for enemies that act in a row: one tap for each one's target, and one for them all."""

from typing import NamedTuple

import msgspec
from django.utils.translation import gettext as _

from battles.pages.abilities import aura_toggles, reminders
from battles.pages.buttons import Button, encode, weapon_of
from battles.pages.turn import VERBS, verb_of
from engine.data import commands as do
from engine.data.abilities import Activation
from engine.data.prompts import GAP
from engine.views.battle import BattleView
from engine.views.controls import Deeds
from engine.views.units import Tag, UnitView, Who


class Choice(NamedTuple):
    """A target, and the value that names it. For a charge, `gaps` name it with the inches to cover."""

    who: Who
    value: str
    wounds: str
    risky: bool
    gaps: list[tuple[int, str]]


class Plan(NamedTuple):
    verb: str
    label: object
    icon: str
    weapon: str
    choices: list[Choice]


class Enemy(NamedTuple):
    who: Who
    hidden: bool
    plans: list[Plan]
    abilities: list[Tag]
    auras: list[Button]

    @property
    def has_a_power(self) -> bool:
        return any(
            tag.uses and tag.ability and tag.ability.activation != Activation.REACTION
            for tag in self.abilities
        )


class RowCard(NamedTuple):
    enemies: list[Enemy]
    buttons: list[Button]


def _value(deed: do.Attack | do.Charge, **more: object) -> str:
    fields = msgspec.to_builtins(deed) | more
    del fields["unit"]
    return msgspec.json.encode(fields).decode()


def _wounds(unit: UnitView) -> str:
    return f"{unit.values.wounds_left}/{unit.values.wounds.value}" if unit.values else ""


def _ranges(view: BattleView, deeds: Deeds) -> dict[str, int]:
    """Those of the guns that fire together, the declared one first."""
    first = deeds.deeds[0]
    values, keys = (
        view.units[first.unit].values,
        (first.weapon, *deeds.along) if isinstance(first, do.Attack) else (),
    )
    guns = {weapon.key: weapon.range.value for weapon in (values.weapons if values else ()) if weapon.range}
    return {key: guns[key] for key in keys if key in guns}


def _plans(view: BattleView, deeds: Deeds, *, likeliest: bool) -> list[Plan]:
    """All its weapons together and then, for a far target, without those that fall short of the first."""
    ranges = _ranges(view, deeds)
    short = tuple(key for key, inches in ranges.items() if inches < next(iter(ranges.values())))
    whole = _plan(view, deeds, likeliest=likeliest)
    return [whole, _plan(view, deeds, likeliest=False, holds_back=short)] if short else [whole]


def _plan(view: BattleView, deeds: Deeds, *, likeliest: bool, holds_back: tuple[str, ...] = ()) -> Plan:
    first, ranges = deeds.deeds[0], _ranges(view, deeds)
    verb, gaps = verb_of(view, first), deeds.gaps if likeliest else ()
    choices = [
        Choice(
            view.units[deed.target].who,
            _value(deed, holds_back=holds_back) if holds_back else _value(deed),
            _wounds(view.units[deed.target]),
            verb == "shoot" and any(who.key != deed.unit for who in view.units[deed.target].engaged),
            [(gap, _value(deed, facts={GAP: gap})) for gap in gaps],
        )
        for deed in deeds.deeds
    ]
    weapons = (first.weapon, *deeds.along) if isinstance(first, do.Attack) else ()
    told = {key: f' {inches}"' for key, inches in ranges.items() if len(set(ranges.values())) > 1}
    weapon = " + ".join(
        weapon_of(view, first.unit, key) + told.get(key, "") for key in weapons if key not in holds_back
    )
    return Plan(verb, *VERBS[verb], weapon, choices)


def row_card(view: BattleView, row: dict[str, list[Deeds]]) -> RowCard:
    enemies = [
        Enemy(
            view.units[key].who,
            view.units[key].hidden,
            [plan for n, deeds in enumerate(possible) for plan in _plans(view, deeds, likeliest=not n)],
            [tag for tag in view.units[key].abilities if tag.uses or tag in reminders(view.units[key])],
            aura_toggles(view.units[key]),
        )
        for key, possible in row.items()
    ]
    first = next(iter(row))
    buttons = [
        Button(_("End this one’s turn"), encode(do.EndTurn(first)), "small", key="e"),
        Button(_("They all pass"), encode(do.Volley(passes=tuple(row))), "small", key="p"),
        Button(_("Suggest for them all"), encode(do.Behave(first, row=True)), "small", key="s"),
    ]
    return RowCard(enemies, buttons)
