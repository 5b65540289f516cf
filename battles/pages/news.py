"""What the table must be told or do now: by the master or, where there is none, by every phone (STORY-8)."""

from collections import defaultdict
from itertools import pairwise

from battles.log import Line
from battles.models import Entry
from battles.pages.regions import Regions
from common.regions import Region
from engine.data.base import Side
from engine.data.events import Kind
from engine.views.controls import played_card
from engine.views.goals import GoalView
from engine.views.units import Who
from missions.boards.data import Enemy

# The deck's card stays in view for this many steps.
STEPS_A_CARD_STAYS = 3


def _played(of: Regions) -> list[list[Line]]:
    """The lines of each step that stands, the latest first."""
    return [step.lines for step in of.steps if step.kind != Entry.Kind.UNDO]


def to_place(of: Regions) -> list[Who]:
    """The enemies that have arrived since the battle began, until one of them has had its turn."""
    view, found = of.view, []
    for step in (step for step in reversed(of.steps) if step.kind == Entry.Kind.PLAY):
        events = (line.event for line in step.lines if line.event.round == view.round)
        fresh = [who for event in events if event.kind == Kind.ARRIVED for who in event.units]
        if not any(who.key in view.done for who in fresh):
            found += [who for who in fresh if who.side == Side.ENEMY and view.units[who.key].in_play]
    return found


def _by_post(of: Regions) -> list[tuple[list[Who], list[str]]]:
    """Each kind of enemy, with the names that the map gives its places."""
    kinds, board = defaultdict(list), of.public_map()
    for unit in of.view.units.values():
        if unit.who.side == Side.ENEMY:
            kinds[unit.who.name].append(unit.who)
    posts = [entry for entry in board.pieces if isinstance(entry.piece, Enemy)] if board else []
    return [(whos, [post.name for post in posts if post.piece.label == name]) for name, whos in kinds.items()]


def _setting_up(of: Regions) -> Region:
    squad = (unit for unit in of.view.units.values() if unit.who.side == Side.SQUAD)
    return of.region(
        "news",
        "setting_up",
        briefing=of.host.briefing,
        goals=of.view.goals,
        needs=of.needed(),
        kit_url=of.host.kit_url,
        map=of.public_map(),
        enemies=_by_post(of),
        allies=[unit.who for unit in squad if not unit.character],
    )


def _card(of: Regions) -> dict[str, object] | None:
    for lines in _played(of)[:STEPS_A_CARD_STAYS]:
        for played, why in pairwise(lines):
            if why.event.kind == Kind.DECK_CHOSE:
                face = played_card(of.state, played.event.label)
                return {"lines": [played, why], "face": face, "round": why.event.round}
    return None


def _decided(of: Regions) -> GoalView | None:
    """The primary, once it is settled, for whoever may end the battle."""
    primary = next((goal for goal in of.view.goals if goal.primary and not goal.on_points), None)
    return primary if of.judges and primary and (primary.done or primary.failed) else None


def _before_the_first_turn(of: Regions) -> bool:
    return of.view.round <= 1 and not (of.view.turn or of.view.done)


def for_the_master(of: Regions) -> Region:
    if of.view.ending:
        return of.region("news")
    if _before_the_first_turn(of):
        return of.region("news", "before", briefing=of.host.briefing, needs=of.needed(), **of.maps())
    arrived = [who for who in to_place(of) if not who.lurks]
    return of.region("news", master=True, to_place=arrived, decided=_decided(of))


def for_a_phone(of: Regions) -> Region | None:
    view = of.view
    if not view.stand_in:
        return None
    if view.ending:
        return of.region("news")
    if _before_the_first_turn(of):
        return _setting_up(of)
    arrived = to_place(of)
    return of.region(
        "news",
        to_place=arrived,
        map=of.public_map() if arrived else None,
        card=_card(of),
        decided=_decided(of),
        covered=[view.units[key].who for key in of.covers if key in view.units],
    )
