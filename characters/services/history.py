import msgspec

from characters.history_entries import Fought, HistoryEntry
from characters.models import Character, HistoryLine


def record(character: Character, happening: HistoryEntry, *, source: str = "") -> HistoryLine:
    return HistoryLine.objects.create(character=character, data=msgspec.to_builtins(happening), source=source)


def record_stage(
    character: Character, *, stage: int, mission: str, campaign: str, died: bool, source: str
) -> HistoryLine:
    return record(character, Fought(stage, mission, campaign, died), source=source)
