"""One unit opened up: its sheet, its toggles and, for the master, its corrections."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from battles.pages.buttons import Button, encode, marks, toggle
from engine.core.hooks import Family, of_family
from engine.data import commands as do
from engine.data.base import Side
from engine.data.battle import Battle as State
from engine.data.setup import MarkerKind
from engine.procedures.allocation import models_apart, queue_of
from engine.procedures.corrections import (
    MODELS,
    WOUNDS_LEFT,
    Bounds,
    model_fields,
    unit_fields,
    weapon_fields,
)
from engine.procedures.initiative import NEAR_ALLY
from engine.views.battle import BattleView
from engine.views.units import UnitView
from rulebook.log_lines import field_name, name
from rulebook.names import rule_name, weapon_name


@dataclass
class Drawer:
    """`corrections` holds, under a heading, the values that can be set to anything typed."""

    unit: UnitView
    toggles: list[Button] = field(default_factory=list)
    nearby: list[Button] = field(default_factory=list)
    wounds: list[Button] = field(default_factory=list)
    models: list[Button] = field(default_factory=list)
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


def _fields(bounds: Bounds, unit: str, weapon: str = "", model: int = 0) -> list[Button]:
    return [
        Button(f"{field_name(what)} ({low}–{high})", encode(do.Correct(what, 0, unit, weapon, model)))
        for what, (low, high) in bounds.items()
    ]


def drawer(view: BattleView, key: str) -> Drawer:
    unit = view.units[key]
    opened = Drawer(unit)
    enemy, playing = unit.who.side == Side.ENEMY, any(other.mine for other in view.units.values())
    if unit.in_play and not view.ending:
        if unit.mine or (enemy and playing):
            toggles = of_family(Family.TOGGLE, view.house_rules.modules)
            opened.toggles = marks(view, key, *(one for one in toggles if unit.character or one != NEAR_ALLY))
        opened.nearby = _nearby(view, unit) if unit.mine else []
    return opened


def _models(state: State, key: str) -> list[tuple[int, str]]:
    """In a squad with a leader: that model, any that is hurt, and the next to be."""
    unit = state.units[key]
    apart = models_apart(state, unit)
    others = [index for index in queue_of(state, unit) if index not in apart] if apart else []
    listed = {*apart, *others[:1], *(index for index in others if unit.models[index].lost)}
    return [(i + 1, _("Model %(number)s") % {"number": i + 1} + "★" * (i in apart)) for i in sorted(listed)]


def add_corrections(opened: Drawer, state: State) -> None:
    """For whoever is in charge, and only of a unit whose values they may see."""
    unit, values = opened.unit, opened.unit.values
    key, whole = unit.who.key, state.units[unit.who.key]
    if values is None or state.ending:
        return
    opened.wounds = _settings(key, WOUNDS_LEFT, values.wounds_left, values.wounds.value)
    opened.models = _settings(key, MODELS, unit.models, unit.full_models) if unit.full_models > 1 else []
    opened.lifts = [
        Button(_("Remove: %(rule)s") % {"rule": rule_name(tag.rule)}, encode(do.Lift(key, tag.rule)), "small")
        for tag in unit.conditions
        if tag.family == Family.CONDITION
    ]
    opened.corrections = [
        (name(unit.who), _fields(unit_fields(state, whole), key)),
        *(
            (heading, _fields(model_fields(state, whole, n), key, model=n))
            for n, heading in _models(state, key)
        ),
        *((weapon_name(w.name), _fields(weapon_fields(state, whole, w), key, w.key)) for w in whole.weapons),
    ]
