"""What a draw takes and gives."""

from enum import StrEnum

from msgspec import Struct

from engine.data.goals import Task
from engine.data.setup import HouseRules, Setup
from engine.data.sheet import Sheet
from missions.boards.data import Board

BRAWLER, MARKSMAN, TROOPER, HEAVY = "brawler", "marksman", "trooper", "heavy"


class Difficulty(StrEnum):
    EASY = "easy"
    FAIR = "fair"
    DEADLY = "deadly"


class Size(StrEnum):
    SMALL = "30x22"
    LARGE = "44x30"

    @property
    def sides(self) -> tuple[int, int]:
        width, depth = self.split("x")
        return int(width), int(depth)


class Deployment(StrEnum):
    LONG_STRIPS = "long_strips"
    SHORT_STRIPS = "short_strips"
    STEPPED_STRIPS = "stepped_strips"
    TRIANGLES = "triangles"
    QUARTERS = "quarters"


class Site(StrEnum):
    """Where a card or the primary may ask for a marker. Markers are numbered in this order."""

    HOME_BASE = "home_base"
    ENEMY_BASE = "enemy_base"
    CENTRE = "centre"
    FLANK = "flank"
    OTHER_FLANK = "other_flank"
    FAR = "far"
    NEAR = "near"
    NEAR_CRATE = "near_crate"
    FAR_CRATE = "far_crate"

    @property
    def is_crate(self) -> bool:
        return self in (Site.NEAR_CRATE, Site.FAR_CRATE)


class Card(Struct, frozen=True):
    key: str
    name: str
    text: str
    task: Task
    sites: tuple[Site, ...] = ()


class Band(Struct, frozen=True):
    """Enemies that fight together: one profile of each kind."""

    name: str
    blurb: str
    profiles: tuple[Sheet, ...]


class Lineup(Struct, frozen=True):
    name: str
    leader: Sheet
    followers: tuple[Sheet, ...]

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        return self.leader, *self.followers


class Choices(Struct, frozen=True):
    """All that people decide. Drawing again keeps it."""

    lineup: Lineup
    difficulty: Difficulty = Difficulty.FAIR
    size: Size = Size.SMALL
    house_rules: HouseRules = HouseRules()


class Plan(Struct, frozen=True):
    """A drawn skirmish. `setup` holds the enemies' values, so it never goes to a page."""

    choices: Choices
    deployment: Deployment
    band: str
    blurb: str
    setup: Setup
    board: Board
