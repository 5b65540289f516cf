"""The archive's format. docs/archive.md describes it."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from battles.archive import BattleRecord
from characters.archive import CharacterRecord, RowRecord, TableRecord
from engine.data.cards import Card
from engine.data.setup import Goal
from missions.archive import MissionRecord

FORMAT = "drappello-campaign"
VERSION = 1


class PlaceRecord(Struct):
    key: str
    resting: bool
    retired: bool
    character: CharacterRecord


class LegRecord(Struct):
    key: str
    skipped: bool
    mission: MissionRecord
    chapter: int = 1


class PartRecord(Struct):
    character: str
    died: bool
    crates: int


class RewardRecord(Struct):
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


class StageRecord(Struct):
    key: str
    form: str
    status: str
    mission: str
    name: str
    briefing: str
    started_at: datetime
    ending: str
    rounds: int
    goals: tuple[Goal, ...]
    points: int
    finale: bool
    parts: list[PartRecord]
    rewards: list[RewardRecord]
    battle: BattleRecord | None


class Archive(Struct):
    format: str
    version: int
    exported_at: datetime
    name: str
    created_at: datetime
    finished: bool
    points: int
    chapter: int
    house_rules: dict[str, Any]
    tables: list[TableRecord]
    party: list[PlaceRecord]
    missions: list[LegRecord]
    stages: list[StageRecord]
