"""The archive's format. docs/developing/archive.md describes it."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from battles.archive import BattleRecord
from battles.validation import MOST_GOALS
from characters.archive import CharacterRecord, RowRecord, TableRecord
from characters.outings import Outing
from engine.data.cards import Card
from engine.data.goals import Goal
from engine.data.scenes import MOST_DEEDS, MOST_SCENES
from missions.archive import MissionRecord


class SlotRecord(Struct, forbid_unknown_fields=True):
    key: str
    resting: bool
    retired: bool
    character: CharacterRecord


class PlannedMissionRecord(Struct, forbid_unknown_fields=True):
    key: str
    skipped: bool
    mission: MissionRecord
    chapter: int = 1


class ParticipantRecord(Struct, forbid_unknown_fields=True):
    character: str
    died: bool
    crates: int
    # Null in a file from before careers were kept.
    logged: Outing | None = None
    line: str = ""
    felled_by: str = ""


class RewardRecord(Struct, forbid_unknown_fields=True):
    character: str
    kind: str
    number: int
    weapon: str
    weapon_name: str
    faces: list[int]
    by_server: bool
    row: RowRecord | None
    choice: str
    card: Card | None
    # The keys of a character and of its weapon.
    handed_to: tuple[str, str] | None = None
    removed: bool = False
    given_to: str = ""
    note: str = ""


class StageRecord(Struct, forbid_unknown_fields=True):
    key: str
    form: str
    status: str
    mission: str
    name: str
    briefing: str
    account: str
    started_at: datetime
    ending: str
    rounds: Annotated[int, Meta(ge=0, le=10_000)]
    goals: tuple[Goal, ...]
    points: int
    finale: bool
    participants: list[ParticipantRecord] = field(name="parts")
    rewards: list[RewardRecord]
    battle: BattleRecord | None
    # Version 1 has none of these.
    board: str | None = None
    prestige_when: str | None = None
    secondaries_drawn: Annotated[int, Meta(ge=0, le=MOST_GOALS)] | None = None
    handouts: Annotated[dict[str, str], Meta(max_length=MOST_SCENES * MOST_DEEDS)] = {}
    marks: list[str] | None = None


class Archive(Struct, forbid_unknown_fields=True):
    format: str
    version: Annotated[int, Meta(ge=1)]
    exported_at: datetime
    name: str
    created_at: datetime
    finished: bool
    admits_each: bool
    points: int
    chapter: int
    house_rules: dict[str, Any]
    tables: list[TableRecord]
    party: list[SlotRecord]
    missions: list[PlannedMissionRecord]
    stages: list[StageRecord]
