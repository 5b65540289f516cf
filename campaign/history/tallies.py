"""Figures counted from a battle's events, as one seat saw them."""

from collections import Counter, defaultdict

from characters.outings import Deeds
from engine.data.base import Side
from engine.data.commands import WOUNDS_LEFT
from engine.data.events import Kind
from engine.modules.off_table.arrival import FROM_RESERVE
from engine.views.events import EventView

KINDS = {Kind.ROUND_BEGAN, Kind.ARRIVED, Kind.ROLLED, Kind.DAMAGED, Kind.HEALED, Kind.DIED, Kind.CORRECTED}
SIDES = 6


def deeds(events: list[EventView]) -> dict[str, Deeds]:
    """What each unit did. Harm done to one's own side is nobody's kill."""
    found: dict[str, Deeds] = defaultdict(Deeds)
    for event in events:
        amount = event.amount or 0
        if event.kind == Kind.HEALED and event.unit:
            found[event.unit.key] += Deeds(healing=amount)
        elif event.kind == Kind.DAMAGED and event.target:
            found[event.target.key] += Deeds(taken=amount)
            if event.unit and event.target.side == Side.ENEMY:
                found[event.unit.key] += Deeds(kills=event.slain, dealt=amount)
    return dict(found)


def faces(events: list[EventView]) -> dict[str, Counter[int]]:
    """Every D6 that each unit threw. Without those dropped or thrown again, fair dice would look lucky."""
    found: dict[str, Counter[int]] = defaultdict(Counter)
    for event in events:
        if (roll := event.roll) and roll.sides == SIDES:
            found[event.unit.key if event.unit else ""].update(
                face for face in (*roll.faces, *roll.dropped, *roll.was) if face
            )
    return dict(found)


def _joins(event: EventView) -> bool:
    """One that comes on from reserve was in the battle from the start."""
    return event.kind == Kind.ARRIVED and event.rule != FROM_RESERVE


def _wounds_set(event: EventView, full: dict[str, int]) -> dict[str, int]:
    if _joins(event):
        return {who.key: full.get(who.key, 0) for who in event.units}
    if event.kind in (Kind.DAMAGED, Kind.HEALED) and event.target:
        return {event.target.key: event.left or 0}
    if event.kind == Kind.DIED and event.unit:
        return {event.unit.key: 0}
    if event.kind == Kind.CORRECTED and event.rule == WOUNDS_LEFT and event.unit:
        return {event.unit.key: int(event.label)}
    return {}


def wounds_by_round(events: list[EventView], full: dict[str, int]) -> dict[int, int]:
    """The characters' wounds left at the end of each round. Round 0 is the start."""
    late = {who.key for event in events if _joins(event) for who in event.units}
    left = {key: 0 if key in late else wounds for key, wounds in full.items()}
    totals = {0: sum(left.values())}
    for event in events:
        left |= {key: wounds for key, wounds in _wounds_set(event, full).items() if key in full}
        totals[event.round] = sum(left.values())
    return dict(sorted(totals.items()))
