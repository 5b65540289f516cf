"""A battle as a campaign's archive holds it."""

from datetime import datetime

import msgspec

from battles.models import Battle, Pause
from battles.store import state_of
from engine import snapshot


class EntryRecord(msgspec.Struct):
    number: int
    kind: str
    at: datetime
    by_master: bool
    undone: bool
    inputs: msgspec.Raw
    events: msgspec.Raw


class PauseRecord(msgspec.Struct):
    note: str
    photo: bytes


class BattleRecord(msgspec.Struct):
    closed: bool
    state: msgspec.Raw
    entries: list[EntryRecord]
    pause: PauseRecord | None


def record(battle: Battle) -> BattleRecord:
    state = msgspec.Raw(snapshot.dump(state_of(battle)))
    entries = [
        EntryRecord(
            e.number,
            e.kind,
            e.created_at,
            e.by_master,
            e.undone,
            msgspec.Raw(e.inputs),
            msgspec.Raw(e.events),
        )
        for e in battle.entries.filter(number__lte=battle.revision).defer("state")
    ]
    pause = Pause.objects.filter(battle=battle).first()
    return BattleRecord(
        battle.closed, state, entries, PauseRecord(pause.note, bytes(pause.photo or b"")) if pause else None
    )
