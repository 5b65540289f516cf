"""Whether a state and events from a file can be shown and played on. The engine itself trusts its data."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

import engine
from engine.bots import next_command
from engine.core.hooks import RULES, Family, of_family
from engine.core.steps import open_prompt
from engine.data.attached import Attached
from engine.data.battle import Battle as State
from engine.data.battle import Cards, Thrown
from engine.data.commands import MASTER, SPECTATOR, WOUNDS_LEFT, EndTurn
from engine.data.dice import MOST_DICE, MOST_SIDES, Dice, Roll
from engine.data.events import Event, Kind
from engine.data.goals import Goal
from engine.data.refusals import Refusal
from engine.data.sheet import Sheet, Stats
from engine.data.stats import MOST_MODELS, MOST_UNITS
from engine.data.unit import Unit
from engine.driver import Driver
from engine.views.events import view_event
from missions.models import BRIEFING_LENGTH, PRIMARY_POINTS
from rulebook.log_lines import sentence

# Far beyond play, yet small enough for any page that draws or throws so many of something.
_LARGEST = 10_000
_LARGEST_TOTAL = 10_000_000
_LARGEST_STAT = 999
_D6 = 6
MOST_GOALS = 200
_REHEARSED_STEPS = 60


def _refers_to_what_it_has(state: State) -> bool:
    units = state.units
    named = {*state.order, *state.done, *(key for pair in state.engaged for key in pair)}
    named |= {key for opening in state.openings for key in (opening.unit, opening.enemy)}
    named |= {key for marker in state.markers for key in (marker.taken_by, *marker.near) if key}
    named |= {state.turn.unit} if state.turn else set()
    named |= {
        *state.lurkers,
        *(one.reader for one in (state.script.shown if state.script else ()) if one.reader),
    }
    return (
        named <= units.keys()
        and all(key == unit.key for key, unit in units.items())
        and all(state.profile(wave.profile) and 0 <= wave.count <= MOST_UNITS for wave in state.waves)
        and 1 <= len(units) <= MOST_UNITS
        and len(state.goals) <= MOST_GOALS
        and state.round >= 0
        and bool(state.ending or state.turn or state.stack)
    )


def _fits(part: Struct) -> bool:
    match part:
        case State():
            return _refers_to_what_it_has(part)
        case Unit():
            whole = 1 <= len(part.models) <= MOST_MODELS and bool(part.living_models or not part.alive)
            return whole and 0 <= part.initiative <= _D6 and part.class_ in ("", *of_family(Family.CLASS))
        case Sheet():
            return 1 <= part.models <= MOST_MODELS
        case Stats():
            return all(abs(value) <= _LARGEST_STAT for value in astuple(part))
        case Attached():
            return part.rule in RULES
        case Cards():
            return all(0 <= card < len(part.all) for card in (*part.deck, *part.hand, *part.discards))
        case Dice():
            return 0 <= part.count <= MOST_DICE and 2 <= part.sides <= MOST_SIDES
        case Roll():
            thrown = (*part.faces, *part.dropped, *filter(None, part.was))
            return all(1 <= face <= part.sides for face in thrown) and len(part.was) in (0, len(part.faces))
        case Goal():
            return 0 <= part.points <= PRIMARY_POINTS
        case Event(kind=Kind.CORRECTED, rule=rule, label=label) if rule == WOUNDS_LEFT:
            return part.round >= 0 and label.isdecimal() and len(label) <= len(str(_LARGEST_STAT))
        case Event():
            return part.round >= 0
    return True


def in_bounds(value: object, largest: int = _LARGEST) -> bool:
    """Whether a piece of the engine's data, with all that it holds, is within the limits."""
    match value:
        case str():
            return len(value) <= BRIEFING_LENGTH and "\0" not in value
        case int() | float():
            return abs(value) <= largest
        case tuple() | list():
            return all(map(in_bounds, value))
        case dict():
            return all(map(in_bounds, value.items()))
        case Thrown(before=State() as before, step=step) if step:
            # Its state was kept in the middle of that step, perhaps with nothing else under way.
            whole = replace(before, stack=(*before.stack, step))
            return all(map(in_bounds, (whole, value.throw, value.roll)))
        case Struct():
            totals = ("events_told", "amount") if isinstance(value, State | Event) else ()
            return all(
                in_bounds(held, _LARGEST_TOTAL if name in totals else _LARGEST)
                for name, held in asdict(value).items()
                if held
            ) and _fits(value)
    return True


def check_events(state: State, events: Iterable[Event]) -> None:
    """Words each event as a master and as a player would read it. An invalid one raises."""
    for event in events:
        for seat in (MASTER, SPECTATOR):
            if seen := view_event(state, seat, event):
                sentence(seen)


def rehearse(state: State) -> None:
    """Finishes what is under way and passes some turns, on a copy. An unsound state raises something."""
    throws = count()
    driver = Driver(state, lambda sides: sides - next(throws) % sides)
    with suppress(Refusal):
        for _step in range(_REHEARSED_STEPS):
            now = driver.battle
            if now.ending or (now.round > state.round and now.turn):
                break
            engine.options(now, MASTER)
            turn = None if open_prompt(now) else now.turn
            driver.send(MASTER, [EndTurn(turn.unit) if turn else next_command(now, driver.die)])
    engine.view(driver.battle, MASTER)
    check_events(driver.battle, driver.events)
