"""Reading and appending a battle's entries."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db import transaction

from battles import live
from battles.models import Battle, Entry
from engine import formats, snapshot
from engine.data.battle import Battle as State
from engine.data.events import Event
from jobs.steps import insert


def pack(state: State) -> bytes:
    return zlib.compress(snapshot.dump(state))


def unpack(packed: bytes) -> State:
    return snapshot.load(zlib.decompress(packed))


def packed_state(battle: Battle, number: int) -> bytes:
    return bytes(Entry.objects.values_list("state", flat=True).get(battle=battle.pk, number=number))


def _packed_now(battle: Battle) -> bytes:
    packed = packed_state(battle, battle.revision)
    if not packed:
        battle.refresh_from_db()
        packed = packed_state(battle, battle.revision)
    return packed


def state_of(battle: Battle) -> State:
    """The state at the revision that `battle` was loaded with, so that a page never mixes two."""
    if battle.state is None:
        battle.state = unpack(_packed_now(battle))
    return battle.state


def upgraded_events(text: str, format_: int) -> bytes:
    return formats.upgraded(text.encode(), list[Event], format_)


def read_events(text: str, format_: int) -> list[Event]:
    return msgspec.json.decode(upgraded_events(text, format_), type=list[Event])


def events_of(entry: Entry) -> list[Event]:
    return read_events(entry.events, entry.format)


def as_json(items: Sequence[object]) -> str:
    return msgspec.json.encode(items).decode()


@contextmanager
def writing(battle: Battle) -> Iterator[None]:
    """Locks the battle for a write, and brings `battle` up to date."""
    with transaction.atomic():
        # On SQLite the transaction already holds the only lock.
        battle.refresh_from_db(from_queryset=Battle.objects.select_for_update())
        yield


def append(battle: Battle, kind: Entry.Kind, state: bytes, *, quiet: bool = False, **fields: Any) -> Entry:
    """Adds an entry. After a `quiet` one, commands from pages already open are still taken."""
    battle.revision, battle.state = battle.revision + 1, None
    if not quiet:
        battle.settled = battle.revision
    battle.save(update_fields=["revision", "settled", "closed"])
    live.nudge()
    return Entry.objects.create(battle=battle, number=battle.revision, kind=kind, state=state, **fields)


def note(battle: Battle, **fields: Any) -> Entry:
    return append(battle, Entry.Kind.NOTE, packed_state(battle, battle.revision), quiet=True, **fields)


def drop_earlier_states(battle: Battle) -> None:
    """Deletes every state but the last.

    The rows are written afresh: emptied where they lie, each would keep most of a SQLite page.
    """
    earlier = battle.entries.filter(number__lt=battle.revision)
    entries = list(earlier.defer("state"))
    earlier.delete()
    for entry in entries:
        entry.state = b""
    insert(entries)
