from datetime import datetime

import msgspec

from characters.history_entries import HistoryEntry
from characters.models import Character, HistoryLine


def record(character: Character, happening: HistoryEntry, *, source: str = "") -> HistoryLine:
    return HistoryLine.objects.create(character=character, data=msgspec.to_builtins(happening), source=source)


def history_of(character: Character) -> list[tuple[HistoryEntry, datetime]]:
    """Every line with its time, oldest first, in one query."""
    rows = HistoryLine.objects.filter(character=character).values_list("data", "at")
    return msgspec.convert(list(rows), list[tuple[HistoryEntry, datetime]])
