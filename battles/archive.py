"""A battle as a campaign's archive holds it."""

from datetime import datetime
from typing import Annotated

import msgspec

from battles.models import Battle, Entry, Pause
from battles.store import state_of, upgraded_events
from engine import formats, snapshot
from engine.data.events import Event


class EntryRecord(msgspec.Struct):
    number: Annotated[int, msgspec.Meta(ge=1, le=500_000_000)]
    kind: str
    at: datetime
    by_master: bool
    undone: bool
    inputs: msgspec.Raw
    events: Annotated[msgspec.Raw, formats.holding(list[Event])]


class PauseRecord(msgspec.Struct):
    note: str
    photo: bytes
    at: datetime


class BattleRecord(msgspec.Struct):
    closed: bool
    state: msgspec.Raw
    entries: list[EntryRecord]
    pause: PauseRecord | None


def _entry_record(entry: Entry) -> EntryRecord:
    # `battles.restore` stores as part of the start whatever was played before an import or a restore.
    played = entry.kind == Entry.Kind.START and entry.number > 1
    return EntryRecord(
        number=entry.number,
        kind=Entry.Kind.PLAY.value if played else entry.kind,
        at=entry.created_at,
        by_master=entry.by_master,
        undone=entry.undone,
        inputs=msgspec.Raw(entry.inputs),
        events=msgspec.Raw(upgraded_events(entry.events, entry.format)),
    )


def record(battle: Battle) -> BattleRecord:
    """The battle as a record. Notes with no events are left out, since they only redrew the screens."""
    state = msgspec.Raw(snapshot.dump(state_of(battle)))
    entries = battle.entries.filter(number__lte=battle.revision).exclude(kind=Entry.Kind.NOTE, events="[]")
    pause = Pause.objects.filter(battle=battle).first()
    return BattleRecord(
        closed=battle.closed,
        state=state,
        entries=[_entry_record(entry) for entry in entries.defer("state")],
        pause=PauseRecord(pause.note, bytes(pause.photo or b""), pause.created_at) if pause else None,
    )
