"""A battle's turning points: the few lines of its log that people will talk about."""

from collections import defaultdict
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
from rulebook.blows import blow_of
from rulebook.log_lines import name, sentence

DEATH, RESCUE, CARD, OBJECTIVE, SETBACK, KILL = "death", "rescue", "card", "objective", "setback", "kill"
SCENE = "scene"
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
    Kind.SHOWN: SCENE,
    Kind.TRANSFORMED: SCENE,
}
# Lines of the optional modules, by their rule.
_OF_MODULES = {
    (Kind.NOTED, RESULT): OBJECTIVE,
    (Kind.USED, TAKE_RELIC): OBJECTIVE,
    (Kind.NOTED, FELL): SETBACK,
}
READ = {Kind.DAMAGED, *KINDS, *(kind for kind, _rule in _OF_MODULES)}
_ICONS = {
    DEATH: "skull",
    RESCUE: "heart-pulse",
    CARD: "layers",
    OBJECTIVE: "flag",
    SETBACK: "x",
    KILL: "swords",
    SCENE: "book-open",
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


def _moments(events: Iterator[tuple[EventView | None, EventView]]) -> Iterator[Moment]:
    """Enemies fall by the dozen, so a round's share one line."""
    slain: dict[str, list[str]] = defaultdict(list)
    for before, event in events:
        if event.kind != Kind.DIED or event.unit is None:
            yield _moment(event)
            continue
        words = {"unit": name(event.unit), "cause": blow_of(event, before).cause}
        if event.unit.side == Side.ENEMY:
            slain[words["cause"]].append(words["unit"])
        else:
            told = (
                _("%(unit)s falls, struck down by %(cause)s") % words if words["cause"] else sentence(event)
            )
            yield Moment(DEATH, told, event.unit)
    if slain:
        wording = _("%(units)s, by %(cause)s")
        each = (
            wording % {"units": ", ".join(units), "cause": by} if by else ", ".join(units)
            for by, units in slain.items()
        )
        yield Moment(KILL, _("Enemies down: %(units)s") % {"units": "; ".join(each)})


def turning_points(events: list[EventView]) -> list[Round]:
    """Each event goes with the one before it, which for a death is the blow."""
    telling = (pair for pair in zip([None, *events], events, strict=False) if _kind(pair[1]))
    return [Round(n, list(_moments(found))) for n, found in groupby(telling, lambda pair: pair[1].round)]
