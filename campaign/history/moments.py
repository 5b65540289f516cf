"""A battle's turning points: the few lines of its log that people will talk about."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.data.base import Side
from engine.data.events import Kind
from engine.modules.buildings.damage import FELL
from engine.modules.open_missions.points import RESULT
from engine.modules.open_missions.relic import TAKE_RELIC
from engine.views.events import EventView
from engine.views.units import Who
from rulebook.log_lines import name, sentence

DEATH, RESCUE, CARD, OBJECTIVE, SETBACK, KILL = "death", "rescue", "card", "objective", "setback", "kill"
KINDS = {
    Kind.DIED: DEATH,
    Kind.HEALED: RESCUE,
    Kind.BROUGHT_TO_SAFETY: RESCUE,
    Kind.CARD_PLAYED: CARD,
    Kind.TOOK: OBJECTIVE,
    Kind.DELIVERED: OBJECTIVE,
    Kind.LEFT: OBJECTIVE,
    Kind.SCORED: OBJECTIVE,
    Kind.GOAL_FAILED: SETBACK,
}
# Lines of the optional modules, by their rule.
_OF_MODULES = {
    (Kind.NOTED, RESULT): OBJECTIVE,
    (Kind.USED, TAKE_RELIC): OBJECTIVE,
    (Kind.NOTED, FELL): SETBACK,
}
READ = {*KINDS, *(kind for kind, _rule in _OF_MODULES)}
_ICONS = {
    DEATH: "skull",
    RESCUE: "heart-pulse",
    CARD: "layers",
    OBJECTIVE: "flag",
    SETBACK: "x",
    KILL: "swords",
}


class Moment(NamedTuple):
    kind: str
    text: str
    who: Who | None = None

    @property
    def icon(self) -> str:
        return _ICONS[self.kind]


class Round(NamedTuple):
    number: int
    moments: list[Moment]


def _kind(event: EventView) -> str:
    return KINDS.get(event.kind) or _OF_MODULES.get((event.kind, event.rule), "")


def _moment(event: EventView) -> Moment:
    if event.kind == Kind.HEALED and event.unit and event.unit != event.target:
        wording = _("%(healer)s heals %(patient)s")
        return Moment(
            RESCUE, wording % {"healer": name(event.unit), "patient": name(event.target)}, event.unit
        )
    return Moment(_kind(event), sentence(event), event.unit)


def _moments(events: Iterator[EventView]) -> Iterator[Moment]:
    """Enemies fall by the dozen, so a round's share one line."""
    slain = []
    for event in events:
        if event.kind == Kind.DIED and event.unit and event.unit.side == Side.ENEMY:
            slain.append(name(event.unit))
        else:
            yield _moment(event)
    if slain:
        yield Moment(KILL, _("Enemies down: %(units)s") % {"units": ", ".join(slain)})


def turning_points(events: list[EventView]) -> list[Round]:
    telling = filter(_kind, events)
    return [Round(number, list(_moments(found))) for number, found in groupby(telling, lambda e: e.round)]
