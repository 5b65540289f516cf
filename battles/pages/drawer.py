"""One unit opened up: its sheet, its toggles and, for the master, its corrections."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from battles.pages.abilities import aura_toggles
from battles.pages.buttons import Button, encode, marks, toggle
from engine.core.hooks import Family, of_family
from engine.data import commands as do
from engine.data.base import Side
from engine.data.commands import CARRIED, MODELS, WOUNDS_LEFT
from engine.data.setup import MarkerKind
from engine.data.unit import NEAR_ALLY
from engine.views.battle import BattleView
from engine.views.controls import Correctable, ModelFields
from engine.views.units import UnitView, Values
from rulebook.log_lines import field_name, name
from rulebook.names import rule_name, weapon_name


@dataclass
class Drawer:
    """The controls of one unit.

    `corrections` holds, under a heading, the values that can be set to anything typed.
    """

    unit: UnitView
    toggles: list[Button] = field(default_factory=list)
    nearby: list[Button] = field(default_factory=list)
    wounds: list[Button] = field(default_factory=list)
    models: list[Button] = field(default_factory=list)
    # For each weapon that only some models have: how many the survivors carry.
    carried: list[tuple[str, list[Button]]] = field(default_factory=list)
    lifts: list[Button] = field(default_factory=list)
    corrections: list[tuple[str, list[Button]]] = field(default_factory=list)


def _nearby(view: BattleView, unit: UnitView) -> list[Button]:
    key = unit.who.key
    foes = [
        (u.who, u.who in unit.engaged)
        for u in view.units.values()
        if u.in_play and u.who.side != unit.who.side
    ]
    markers = [(m.who, key in m.near) for m in view.markers if m.who.marker == MarkerKind.OBJECTIVE]
    return [toggle(name(who), do.Near(key, who.key, not on), on=on) for who, on in (*foes, *markers)]


def _settings(key: str, what: str, now: int, most: int) -> list[Button]:
    return [toggle(str(n), do.Correct(what, n, key), on=n == now) for n in range(most + 1)]


def _fields(
    bounds: dict[str, tuple[int, int]], unit: str, weapon: str = "", model: int = 0, ability: int = 0
) -> list[Button]:
    return [
        Button(
            f"{field_name(what)} ({low}–{high})", encode(do.Correct(what, 0, unit, weapon, model, ability))
        )
        for what, (low, high) in bounds.items()
    ]


def drawer(view: BattleView, key: str, correctable: Correctable | None) -> Drawer:
    unit = view.units[key]
    opened = Drawer(unit)
    enemy, playing = unit.who.side == Side.ENEMY, any(other.mine for other in view.units.values())
    if unit.in_play and not view.ending:
        if unit.mine or (enemy and playing):
            toggles = of_family(Family.TOGGLE, view.house_rules.modules)
            opened.toggles = marks(view, key, *(one for one in toggles if unit.character or one != NEAR_ALLY))
            opened.toggles += aura_toggles(unit)
        opened.nearby = _nearby(view, unit) if unit.mine else []
    if correctable and unit.values:
        _add_corrections(opened, unit.values, correctable)
    return opened


def _model_name(model: ModelFields) -> str:
    return _("Model %(number)s") % {"number": model.number} + "★" * model.leader


def _add_corrections(opened: Drawer, values: Values, correctable: Correctable) -> None:
    unit, key = opened.unit, opened.unit.who.key
    opened.wounds = _settings(key, WOUNDS_LEFT, values.wounds_left, values.wounds.value)
    opened.models = _settings(key, MODELS, unit.models, unit.full_models) if unit.full_models > 1 else []
    counts = {weapon.key: weapon.count for weapon in values.weapons}
    for one in (one for one in correctable.weapons if CARRIED in one.fields):
        low, high = one.fields[CARRIED]
        settings = [
            toggle(str(n), do.Correct(CARRIED, n, key, one.key), on=n == counts[one.key])
            for n in range(low, high + 1)
        ]
        opened.carried.append((one.name, settings))
    opened.lifts = [
        Button(_("Remove: %(rule)s") % {"rule": rule_name(tag.rule)}, encode(do.Lift(key, tag.rule)), "small")
        for tag in unit.conditions
        if tag.family == Family.CONDITION
    ]
    opened.corrections = [
        (name(unit.who), _fields(correctable.fields, key)),
        *((_model_name(one), _fields(one.fields, key, model=one.number)) for one in correctable.models),
        *((weapon_name(one.name), _fields(one.fields, key, one.key)) for one in correctable.weapons),
        *((label, _fields(fields, key, ability=place)) for place, label, fields in correctable.abilities),
    ]
