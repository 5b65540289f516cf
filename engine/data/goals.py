from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from engine.data.base import Data
from engine.data.stats import MOST_UNITS

LAST_ROUND = 99
KEYWORD_LENGTH = 60

_Count = Annotated[int, Meta(ge=0, le=MOST_UNITS)]
_Round = Annotated[int, Meta(ge=0, le=LAST_ROUND)]


class GoalKind(StrEnum):
    MASTER = "master"
    ACTIVATE = "activate"
    OPEN = "open"
    HOLD = "hold"
    KILL = "kill"
    CARRY = "carry"
    ESCORT = "escort"
    SURVIVE = "survive"
    LEAVE = "leave"
    LOSE_NOBODY = "lose_nobody"


class Task(Data, frozen=True, forbid_unknown_fields=True):
    """What a goal asks for, by the end of round `deadline` if there is one. A `count` of 0 means all.

    activate     `count` objectives, or the one numbered `objective`
    open         `count` crates
    hold         `count` objectives, or the one numbered `objective`, at the end of `rounds` rounds
    kill         `count` enemy units: any, or those of a `profile` or with a `keyword`
    carry        `count` objects (0 is one) to `objective` (0 is any)
    escort       `count` allies to `objective` (0 is any)
    survive      `count` PGs (0 is one) to the end of round `rounds`
    leave        `count` PGs (0 is all the living), at `objective` (0 is the board's edge)
    lose_nobody  no PG dies before the deadline or, with none, in the whole battle
    master       whatever its text says: the master ticks it
    """

    kind: GoalKind = GoalKind.MASTER
    count: _Count = 0
    objective: _Count = 0
    rounds: _Round = 0
    profile: str = ""
    keyword: Annotated[str, Meta(max_length=KEYWORD_LENGTH)] = ""
    deadline: _Round = 0


class Goal(Data, frozen=True):
    """A primary or secondary in play.

    `ruled` once the master has ticked or unticked it. `tally` counts rounds held, deliveries or exits.
    `written` is the count that its mission asks for, if scaling has left fewer enemies than that.
    `replaced_by` is the key of the words for what a module plays in its place.
    """

    key: str
    name: str
    points: int
    text: str = ""
    primary: bool = False
    done: bool = False
    task: Task = Task()
    failed: bool = False
    ruled: bool = False
    tally: int = 0
    written: int = 0
    replaced_by: str = ""

    @property
    def open(self) -> bool:
        return not (self.done or self.failed)
