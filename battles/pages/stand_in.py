"""What a master would say aloud, for a table that has none (STORY-8)."""

from itertools import pairwise

from battles.log import Line
from battles.models import Entry
from battles.pages.regions import Regions
from common.regions import Region
from engine.data.base import Side
from engine.data.events import Kind
from engine.views.controls import played_card
from engine.views.units import Who

# The deck's card stays in view for this many steps.
STEPS_A_CARD_STAYS = 3


def _played(of: Regions) -> list[list[Line]]:
    """The lines of each step that stands, the latest first."""
    return [step.lines for step in of.steps if step.kind != Entry.Kind.UNDO]


def _to_place(of: Regions) -> list[Who]:
    """The enemies that have arrived since the battle began, until one of them has had its turn."""
    view, found = of.view, []
    for step in (step for step in reversed(of.steps) if step.kind == Entry.Kind.PLAY):
        events = (line.event for line in step.lines if line.event.round == view.round)
        fresh = [who for event in events if event.kind == Kind.ARRIVED for who in event.units]
        if not any(who.key in view.done for who in fresh):
            found += [who for who in fresh if who.side == Side.ENEMY and view.units[who.key].in_play]
    return found


def _setting_up(of: Regions) -> Region:
    return of.region(
        "news",
        "setting_up",
        briefing=of.host.briefing,
        goals=of.view.goals,
        needs=of.needed(),
        kit_url=of.host.kit_url,
        map=of.public_map(),
        enemies=[unit.who for unit in of.view.units.values() if unit.who.side == Side.ENEMY],
    )


def _card(of: Regions) -> dict[str, object] | None:
    for lines in _played(of)[:STEPS_A_CARD_STAYS]:
        for played, why in pairwise(lines):
            if why.event.kind == Kind.DECK_CHOSE:
                face = played_card(of.state, played.event.label)
                return {"lines": [played, why], "face": face, "round": why.event.round}
    return None


def news(of: Regions) -> Region | None:
    view = of.view
    if not view.stand_in:
        return None
    if view.ending:
        return of.region("news")
    if view.round <= 1 and not (view.turn or view.done):
        return _setting_up(of)
    primary = next((goal for goal in view.goals if goal.primary), None)
    to_place = _to_place(of)
    return of.region(
        "news",
        to_place=to_place,
        map=of.public_map() if to_place else None,
        card=_card(of),
        decided=primary if of.judges and primary and (primary.done or primary.failed) else None,
        covered=[view.units[key].who for key in of.covers if key in view.units],
    )
