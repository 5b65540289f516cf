"""The log as a seat may read it."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass

import msgspec
from django.db.models import F
from django.utils.translation import gettext as _
from msgspec.structs import replace

import engine
from battles.models import Battle, Entry
from battles.store import events_of, read_events, unpack
from engine.core.hooks import Query
from engine.core.shock import full_wounds
from engine.data.battle import Battle as State
from engine.data.commands import SPECTATOR, Seat
from engine.data.dice import Roller
from engine.data.events import Event, Kind, standing
from engine.data.goals import Goal
from engine.data.prompts import Purpose
from engine.modules.open_missions.contest import Contest, primary_goal
from engine.modules.open_missions.points import RESULT
from engine.views.events import EventView, view_event
from engine.views.units import Who
from rulebook.blows import Blow, deaths
from rulebook.log_lines import sentence

_ERRANDS = (Kind.DELIVERED, Kind.BROUGHT_TO_SAFETY, Kind.LEFT)
# What names a step, most telling first. Any other is named by its first line.
_HEADLINES = (
    *_ERRANDS,
    Kind.CORRECTED,
    Kind.DIED,
    Kind.CARD_PLAYED,
    Kind.USED,
    Kind.DAMAGED,
    Kind.CHARGED,
    Kind.FELL_SHORT,
    Kind.BATTLE_ENDED,
)


@dataclass(frozen=True)
class Line:
    """One line of the log, which is worded when it is read.

    On a master's screen, `for_players` is the same event as players see it: empty if they do not.
    """

    event: EventView
    skirmish: bool = False
    for_players: tuple[EventView, ...] | None = None

    @property
    def text(self) -> str:
        return sentence(self.event, skirmish=self.skirmish)

    @property
    def public(self) -> str | None:
        """What a player reads in its place, if that differs: blank for nothing at all."""
        if self.for_players in (None, (self.event,)):
            return None
        text = "".join(sentence(event, skirmish=self.skirmish) for event in self.for_players or ())
        return None if text == self.text else text

    @property
    def round(self) -> int:
        return self.event.round

    @property
    def source(self) -> str:
        """Which of the four ways to roll it was."""
        if self.event.roll:
            return _("the app’s dice") if self.event.roll.by == Roller.SERVER else _("real dice")
        if self.event.kind == Kind.COUNTED:
            return _("successes counted")
        return _("result only") if self.event.kind == Kind.RESULT_GIVEN else ""


@dataclass(frozen=True)
class Step:
    """The lines of one entry.

    An undo has the lines of the earliest step that it took back, and says how many it `took_back`.
    """

    number: int
    kind: str
    lines: list[Line]
    took_back: int = 1

    @property
    def secret(self) -> bool:
        return all(line.public == "" for line in self.lines)

    @property
    def actor(self) -> Who | None:
        """The unit that the step is about, if players may know of it."""
        return next((line.event.unit for line in self.lines if line.event.unit and line.public != ""), None)

    @property
    def headline(self) -> str:
        lines = [line for line in self.lines if line.public != ""]
        telling = (line for kind in _HEADLINES for line in lines if line.event.kind == kind)
        line = next(telling, lines[0] if lines else None)
        if line is None:
            return _("the last answer")
        return line.text if line.public is None else line.public


def _worded(state: State, seat: Seat, events: Iterable[Event]) -> list[Line]:
    seen = (view_event(state, seat, event) for event in events)
    return [Line(event, state.skirmish) for event in seen if event]


def _with_public(state: State, seat: Seat, events: Iterable[Event]) -> list[Line]:
    """For a screen, where a master can hide the secrets."""
    if not seat.master:
        return _worded(state, seat, events)
    seen = ((view_event(state, seat, event), view_event(state, SPECTATOR, event)) for event in events)
    return [Line(own, state.skirmish, (public,) if public else ()) for own, public in seen if own]


def step_of(entry: Entry, state: State, seat: Seat) -> Step:
    found = _with_public(state, seat, events_of(entry))
    # An undo's inputs are the step that it went back to and, if it took back several, their count.
    inputs = msgspec.json.decode(entry.inputs) if entry.kind == Entry.Kind.UNDO else []
    return Step(entry.number, entry.kind, found, *inputs[1:2])


def latest_entries(battle: Battle, count: int | None) -> list[Entry]:
    """Those that have not been undone, newest first, without the notes that only redraw the screens."""
    entries = Entry.objects.filter(battle=battle.pk, undone=False, number__lte=battle.revision)
    needed = entries.only("number", "kind", "user", "sealed", "inputs", "events", "format")
    return list(needed.exclude(kind=Entry.Kind.NOTE, events="[]").order_by("-number")[:count])


def steps_of(entries: Iterable[Entry], state: State, seat: Seat) -> list[Step]:
    steps = (step_of(entry, state, seat) for entry in entries)
    return [step for step in steps if step.lines]


def last_blow(battle: Battle, state: State, key: str) -> Blow:
    """What felled a unit that is dead."""
    played = Entry.objects.filter(battle=battle.pk, undone=False, number__lte=battle.revision)
    deadly = played.exclude(kind=Entry.Kind.UNDO).filter(events__contains=f'"{Kind.DIED}"')
    for entry in deadly.only("events", "format").order_by("-number"):
        events = [line.event for line in _worded(state, SPECTATOR, events_of(entry))]
        if blows := [blow for who, blow in deaths(events) if who.key == key]:
            return blows[-1]
    return Blow()


@dataclass(frozen=True)
class Story:
    """A battle's events, without what was undone or re-rolled. The dice tray is only in `lines`."""

    _state: State
    _events: list[Event]

    @property
    def modules(self) -> tuple[str, ...]:
        return self._state.house_rules.modules

    @property
    def goals(self) -> tuple[Goal, ...]:
        return self._state.goals

    @property
    def living(self) -> set[str]:
        return {key for key, unit in self._state.units.items() if unit.alive}

    @property
    def outscored(self) -> str:
        """The name of a primary goal that was achieved in a battle then lost on game points."""
        goal = primary_goal(self._state)
        return goal.name if goal and not goal.done and self._state.record(Contest()).achieved else ""

    @property
    def holders(self) -> dict[str, Who]:
        """The objectives that were held at the end, by the key of whoever held each."""
        markers = engine.view(self._state, SPECTATOR).markers
        return {marker.held_by.key: marker.who for marker in markers if marker.held_by}

    def events(self, seat: Seat, kinds: Container[Kind]) -> list[EventView]:
        wanted = (event for event in self._events if event.kind in kinds and event.purpose != Purpose.TRAY)
        seen = (view_event(self._state, seat, event) for event in wanted)
        return [event for event in seen if event]

    def lines(self, seat: Seat) -> list[Line]:
        return _worded(self._state, seat, self._events)

    def lines_for_a_screen(self, seat: Seat) -> list[Line]:
        return _with_public(self._state, seat, self._events)

    def full_wounds(self) -> dict[str, int]:
        """Each character's full wounds, by its key."""
        state = self._state
        return {unit.key: full_wounds(Query(state, unit), unit.front).value for unit in state.party}


def _within_the_rounds_played(events: list[Event], state: State) -> list[Event]:
    """What was settled after the last round belongs to it, though another had opened by then."""
    opened = max((at for at, event in enumerate(events) if event.kind == Kind.ROUND_BEGAN), default=None)
    if not state.ended_between_rounds or opened is None or events[opened].round <= state.round:
        return events
    return [*events[:opened], *(replace(event, round=state.round) for event in events[opened + 1 :])]


def _story(state: State, told: list[Event]) -> Story:
    # A re-roll counts back over the events of play alone, and strikes out no throw in the tray.
    played = standing(event for event in told if event.purpose != Purpose.TRAY)
    kept = {id(event) for event in played if event.kind != Kind.WENT_BACK}
    events = [event for event in told if id(event) in kept or event.purpose == Purpose.TRAY]
    # Of the results on game points, only the last count stands.
    counts = [at for at, event in enumerate(events) if event.id == RESULT]
    events = [event for at, event in enumerate(events) if at not in counts[:-1]]
    return Story(state, _within_the_rounds_played(events, state))


def stories(battle_ids: Collection[int]) -> dict[int, Story]:
    """Each battle's story, by id.

    Both queries end before anything is decoded, so that play is not held up.
    """
    entries = Entry.objects.filter(battle__in=battle_ids).order_by("battle", "number")
    latest = list(entries.filter(number=F("battle__revision")).values_list("battle", "number", "state"))
    played = entries.filter(undone=False).exclude(kind=Entry.Kind.UNDO).exclude(events="[]")
    revisions = {battle: number for battle, number, _state in latest}
    told: dict[int, list[Event]] = defaultdict(list)
    for battle, number, events, format_ in list(played.values_list("battle", "number", "events", "format")):
        if number <= revisions.get(battle, 0):
            told[battle] += read_events(events, format_)
    return {battle: _story(unpack(bytes(state)), told[battle]) for battle, _number, state in latest}


def lines(battle: Battle, seat: Seat) -> list[Line]:
    return stories([battle.pk])[battle.pk].lines(seat)
