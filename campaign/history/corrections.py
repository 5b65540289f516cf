"""A battle's events without those that the master corrected away, during it or at the end of its stage."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from battles.log import Story
from campaign.models import Participant
from engine.data.commands import TAKEN
from engine.data.events import Kind
from engine.data.goals import Goal
from engine.data.setup import MarkerKind
from engine.views.events import EventView

_VERDICTS = (Kind.SCORED, Kind.GOAL_FAILED, Kind.GOAL_REOPENED)
KINDS = {*_VERDICTS, Kind.DAMAGED, Kind.DIED, Kind.TOOK, Kind.CORRECTED}


def _false_deaths(events: list[EventView], living: set[str]) -> set[int]:
    """Only a correction or a scene brings a unit back, so no death but its last can be true."""
    deaths = {at: event.unit.key for at, event in enumerate(events) if event.kind == Kind.DIED and event.unit}
    last = {key: at for at, key in deaths.items()}
    return {at for at, key in deaths.items() if key in living or at != last[key]}


def _false_verdicts(events: list[EventView], goals: Sequence[Goal], outscored: str) -> set[int]:
    """Of each goal there stays the line that settled it as it is now."""
    verdicts = {at: event for at, event in enumerate(events) if event.kind in _VERDICTS}
    achieved: dict[str, int] = {}
    failed: dict[str, int] = {}
    for at, event in verdicts.items():
        if event.kind == Kind.GOAL_FAILED:
            failed.setdefault(event.label, at)
        elif event.kind == Kind.GOAL_REOPENED or event.success:
            failed.pop(event.label, None)
        if event.success:
            achieved.setdefault(event.label, at)
        elif event.label != outscored:
            achieved.pop(event.label, None)
    true = {(achieved if goal.done or goal.name == outscored else failed).get(goal.name) for goal in goals}
    return {at for at in verdicts if at not in true}


def _false_takings(events: list[EventView], participants: Sequence[Participant]) -> Iterator[int]:
    """Of a character with fewer crates than the log gives it, the last ones go."""
    takings: dict[str, list[int]] = defaultdict(list)
    for at, event in enumerate(events):
        if event.kind == Kind.TOOK and event.target:
            takings[event.target.key].append(at)
        elif (event.kind, event.rule) == (Kind.CORRECTED, TAKEN) and event.unit and takings[event.unit.key]:
            yield takings[event.unit.key].pop()
    crates: dict[str, list[int]] = defaultdict(list)
    for at in sorted(at for some in takings.values() for at in some):
        if events[at].rule == MarkerKind.CRATE and (opener := events[at].unit):
            crates[opener.key].append(at)
    for participant in participants:
        yield from crates[participant.slot.key][participant.crates :]


def _without_its_kill(blow: EventView, death: EventView) -> EventView:
    killed = blow.kind == Kind.DAMAGED and blow.target == death.unit and blow.slain
    return replace(blow, slain=blow.slain - 1) if killed else blow


def without_corrected(
    events: list[EventView], story: Story, goals: Sequence[Goal], participants: Sequence[Participant]
) -> list[EventView]:
    """The events that no correction has undone.

    A stage whose battle is open has no `goals` or participants yet.
    """
    deaths = _false_deaths(
        events, story.living | {participant.slot.key for participant in participants if not participant.died}
    )
    verdicts = _false_verdicts(events, goals or story.goals, story.outscored)
    false = {*deaths, *verdicts, *_false_takings(events, participants)}
    return [
        _without_its_kill(event, events[at + 1]) if at + 1 in deaths else event
        for at, event in enumerate(events)
        if at not in false
    ]
