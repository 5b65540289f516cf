"""The archive's format. docs/developing/archive.md describes it."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from battles.archive import BattleRecord
from battles.validation import MOST_GOALS
from campaign.models import Passage, PlannedMission
from campaign.models.campaigns import MOST_TAKEOVERS, Takeover
from characters.archive import AwardRecord, CharacterRecord, RowRecord, TableRecord
from characters.outings import Outing
from engine.data.cards import Card
from engine.data.goals import Goal
from engine.data.scenes import MOST_DEEDS, MOST_SCENES, Shown
from missions.archive import MissionRecord
from missions.story.data import MOST_PRIZES, MissionStory, Prize


class SlotRecord(Struct, forbid_unknown_fields=True):
    key: str
    resting: bool
    retired: bool
    character: CharacterRecord


class WaysRecord(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """`if_won` and `if_lost` are the key of a mission or of an ending, and `after` that of a mission."""

    if_won: str = ""
    if_lost: str = ""
    from_chapter: int = 0
    after: str = ""
    after_result: PlannedMission.Result = PlannedMission.Result.PLAYED
    mark: str = ""
    unmarked: bool = False
    unlocked: bool = False


class PassageRecord(Struct, forbid_unknown_fields=True, omit_defaults=True):
    key: str
    kind: Passage.Kind
    title: str
    chapter: int = 0
    text: str = ""
    picture: str = ""
    shown_after: int | None = None
    secret: bool = False
    reader: str = ""


class MarkRecord(Struct, forbid_unknown_fields=True):
    name: str
    on: bool
    after_stage: int


class StagePrizeRecord(Struct, forbid_unknown_fields=True):
    key: str
    prize: Prize
    added: bool
    earned: bool
    declined: bool
    character: str
    target: str
    target_name: str
    given: bool
    healed: AwardRecord | None


class PlannedMissionRecord(Struct, forbid_unknown_fields=True):
    key: str
    skipped: bool
    mission: MissionRecord
    chapter: int = 1
    ways: WaysRecord = field(default_factory=WaysRecord)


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
    story: MissionStory = MissionStory()
    handout_pictures: dict[str, str] = {}
    unit_pictures: dict[str, str] = {}
    shown: tuple[Shown, ...] = ()
    last_passage: str = ""
    prizes: Annotated[list[StagePrizeRecord], Meta(max_length=2 * MOST_PRIZES)] = []

    @property
    def pictures(self) -> set[str]:
        of_prizes = (one.prize.picture for one in self.prizes)
        return {*self.handout_pictures.values(), *self.unit_pictures.values(), *of_prizes} - {""}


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
    passages: list[PassageRecord] = []
    marks: list[MarkRecord] = []
    masterless: bool = False
    takeovers: Annotated[list[Takeover], Meta(max_length=MOST_TAKEOVERS)] = []
    pictures: dict[str, bytes] = {}

    @property
    def named_pictures(self) -> set[str]:
        holders: list[MissionRecord | StageRecord] = [*(one.mission for one in self.missions), *self.stages]
        return {
            *(tag for one in holders for tag in one.pictures),
            *(one.picture for one in self.passages),
        } - {""}


class StoryPack(Struct, forbid_unknown_fields=True):
    """A campaign before anybody has played it (STORY-9)."""

    format: str
    version: Annotated[int, Meta(ge=1)]
    name: str
    house_rules: dict[str, Any]
    tables: list[TableRecord]
    missions: list[PlannedMissionRecord]
    passages: list[PassageRecord]
    pictures: dict[str, bytes]
