"""A step as a page: the battle's own regions, with the step's words and pictures above them."""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from typing import Any

from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy
from msgspec.structs import replace

from battles.first_fight.calls import Call
from battles.first_fight.drawing import arrows, drawing
from battles.first_fight.moments import Moment, moments
from battles.first_fight.script import Picture, Script
from battles.habits import Habits
from battles.hosts import Host
from battles.log import Line
from battles.models import Battle, Entry, Habit
from battles.pages.buttons import encode
from battles.pages.card import card
from battles.pages.regions import Regions
from battles.services import Actor
from characters.models import Kind as Award
from characters.services.tables import STANDARD_RULES
from common.regions import Region
from engine.data.attached import Attached
from engine.data.events import Kind
from engine.views.awards import shifts
from engine.views.battle import BattleView
from engine.views.events import view_event
from engine.views.prompts import ThrowView

PHASES = {
    "action": pgettext_lazy("phase", "Action"),
    "move": gettext_lazy("Movement"),
    "shoot": gettext_lazy("Shoot"),
    "charge": pgettext_lazy("phase", "Charge"),
    "fight": gettext_lazy("Fight"),
}
_TOLD = (Kind.ROLLED, Kind.DAMAGED, Kind.DIED, Kind.SHOCKED)


class _Unstored(Regions):
    """Of a battle that is in no table. It has no log, so the card leaves the last roll to the step."""

    def __init__(self, moment: Moment, *, plain: bool = False) -> None:
        battle = Battle()
        battle.state = moment.state
        super().__init__(battle, Actor(moment.seat), Host(), plain=plain)

    def _read_pause(self) -> datetime | None:
        return None

    def _read_entries(self) -> list[Entry]:
        return []

    @cached_property
    def habits(self) -> Habits:
        return Habits(Habit.Way.APP.value)


def _numbers(moment: Moment, view: BattleView) -> dict[str, object]:
    """What a step's words may name in braces, so that they say what the engine does."""
    found: dict[str, object] = {key: unit.values for key, unit in view.units.items()}
    found |= {arrow.kind: arrow.inches for arrow in arrows(moment, view)}
    if isinstance(throw := view.prompt, ThrowView):
        found |= {"throw": throw, "harm": throw.attack and throw.attack.to_harm}
    return found


def _lines(moment: Moment) -> list[Line]:
    seen = (view_event(moment.state, moment.seat, event) for event in moment.events if event.kind in _TOLD)
    return [Line(event) for event in seen if event]


def _crate(script: Script) -> dict[str, Any]:
    rules, before = STANDARD_RULES[Award.MODIFICATION], script.setup.party[0]
    won = rules[script.crate.face - 1]
    weapons = (
        replace(w, rules=(Attached(won),)) if w.key == script.crate.weapon else w for w in before.weapons
    )
    changes = shifts(before, replace(before, weapons=tuple(weapons)))
    return {"rules": rules, "face": script.crate.face, "won": won, "shifts": changes}


def _pictures(moment: Moment, of: Regions) -> dict[str, object]:
    script = moment.script
    made: dict[Picture, Callable[[], object]] = {
        "board": lambda: drawing(moment, of.view),
        "sheet": lambda: of.sheet(of.view.units[script.hero]),
        "order": lambda: _Unstored(moment, plain=True).order(),
        "dice": lambda: [line for line in _lines(moment) if line.event.roll][-1:],
        "log": lambda: _lines(moment),
        "table": lambda: _crate(script),
        "prize": lambda: _crate(script),
        "recap": lambda: list(script.recap.values()),
    }
    return {picture: make() if picture in moment.step.shows else None for picture, make in made.items()}


def screen(moment: Moment, *, nudge: str, call: Call | None, way_back: str) -> Region:
    of, step = _Unstored(moment), moment.step
    numbers = _numbers(moment, of.view)
    return Region(
        "screen",
        "battles/first_fight/_screen.html",
        name=moment.name,
        number=moment.number,
        last=len(moments()) - 1,
        title=step.title,
        phases=PHASES,
        phase=step.phase,
        text=step.text.format_map(numbers),
        ask=step.ask.format_map(numbers),
        button=step.button or pgettext("next step", "Go on"),
        nudge=nudge,
        shown=_pictures(moment, of),
        awaited=encode(*step.tap) if step.tap else "",
        card=card(of) if step.tap else None,
        tactics=of.tactics() if step.tap else None,
        call=call,
        way_back=way_back,
    )
