"""From an archive's record back to a battle.

An archive holds only the latest state, so undo cannot go back past an import: what was played before it is
stored as part of the battle's start.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import msgspec
from django.db import DatabaseError
from django.utils import timezone
from django.utils.translation import gettext as _

from battles import screens, store, validation
from battles.archive import BattleRecord, EntryRecord, PauseRecord
from battles.forms import PauseForm
from battles.hosts import Host
from battles.models import Battle, Entry, Pause
from battles.services import Actor
from characters.restore import check_jpeg, clean_time
from common.refusals import Refused
from common.validation import InvalidRecord, cleaned, require
from engine import snapshot
from engine.data.commands import MASTER, Seat
from engine.data.events import Event
from engine.formats import NewerFormat
from jobs.imports import Import
from rulebook.extras.restore import check_battle_modules

PHOTO_SIDE = 2000
_LATER = (Entry.Kind.PLAY, Entry.Kind.UNDO, Entry.Kind.NOTE)


@contextmanager
def _trying(thing: str, what: str) -> Iterator[None]:
    """Turns any error into a refusal, since a damaged file can make the engine fail in any way."""
    try:
        yield
    except (Refused, DatabaseError):
        raise
    except NewerFormat as error:
        raise InvalidRecord(thing, what, _("It comes from a newer Drappello.")) from error
    except Exception as error:
        raise InvalidRecord(thing, what) from error


def check_battle(thing: str, record: BattleRecord) -> bytes:
    """The slow checks, which need no database. Returns the packed state, for `add_battle`."""
    with _trying(thing, _("Battle")):
        state = snapshot.load(bytes(record.state))
        check_battle_modules(thing, state)
        require(validation.in_bounds(state) and (state.ending or not record.closed), thing, _("Battle"))
        validation.rehearse(state)
    entries, what = record.entries, _("Log")
    require(entries and (entries[0].number, entries[0].kind) == (1, Entry.Kind.START), thing, what)
    require(all(a.number < b.number and b.kind in _LATER for a, b in pairwise(entries)), thing, what)
    with _trying(thing, what):
        for entry in entries:
            msgspec.json.decode(entry.inputs, type=list[object])
            events = msgspec.json.decode(entry.events, type=list[Event])
            require(validation.in_bounds(events), thing, what)
            validation.check_events(state, events)
    return store.pack(state)


def _compact(raw: msgspec.Raw) -> str:
    return msgspec.json.format(bytes(raw), indent=-1).decode()


def _entry(thing: str, battle: Battle, record: EntryRecord, state: bytes) -> Entry:
    return Entry(
        battle=battle,
        number=record.number,
        kind=Entry.Kind.START if record.kind == Entry.Kind.PLAY else record.kind,
        by_master=record.by_master,
        undone=record.undone,
        inputs=_compact(record.inputs),
        events=_compact(record.events),
        state=state if record.number == battle.revision else b"",
        created_at=clean_time(record.at, thing, _("Log")),
    )


def _pause(thing: str, battle: Battle, record: PauseRecord) -> Pause:
    what = PauseForm.base_fields["photo"].label
    if record.photo:
        check_jpeg(record.photo, PHOTO_SIDE, thing, what)
    at, note = clean_time(record.at, thing, what), cleaned(PauseForm, thing, note=record.note)
    return Pause(battle=battle, photo=record.photo or None, created_at=at, **note)


def _draw_screens(into: Import, thing: str, battle: Battle) -> None:
    def draw(seat: Seat, opened: str = "") -> None:
        into.rest()
        with _trying(thing, _("Battle")):
            screens.seated(battle, Actor(seat), Host(), opened).whole()

    draw(MASTER)
    if not battle.closed:
        state = store.state_of(battle)
        draw(Seat(False, tuple(unit.key for unit in state.party)))
        for key in state.units:
            draw(MASTER, key)


def add_battle(into: Import, thing: str, record: BattleRecord, state: bytes) -> Battle:
    """Writes the battle into an import. It has no seats yet, so nobody can open it."""
    last = record.entries[-1].number
    battle = into.add(Battle(revision=last, settled=last, closed=record.closed, created_at=timezone.now()))
    into.attach(_entry(thing, battle, entry, state) for entry in record.entries)
    if record.pause:
        into.rest()
        into.attach([_pause(thing, battle, record.pause)])
    _draw_screens(into, thing, battle)
    return battle


def resume_from(battle: Battle, revision: int) -> None:
    """Carries on from a later revision, so that no command or undo that names an earlier one is taken."""
    with store.writing(battle):
        state = store.packed_state(battle, battle.revision)
        battle.revision = revision
        store.append(battle, Entry.Kind.NOTE, state)
