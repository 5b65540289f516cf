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
    """The enemies that have just arrived, until the first of them has had its turn."""
    view = of.view
    events = (line.event for lines in reversed(_played(of)) for line in lines)
    arrivals = (event.units for event in events if event.kind == Kind.ARRIVED and event.round == view.round)
    fresh = (units for units in arrivals if not any(who.key in view.done for who in units))
    return [who for units in fresh for who in units if who.side == Side.ENEMY and view.units[who.key].in_play]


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
    primary = next((goal for goal in view.goals if goal.primary), None)
    to_place = _to_place(of)
    return of.region(
        "news",
        to_place=to_place,
        map=of.public_map() if to_place else None,
        first_round=view.round <= 1,
        card=_card(of),
        decided=primary if of.judges and primary and (primary.done or primary.failed) else None,
        covered=[view.units[key].who for key in of.covers if key in view.units],
    )
