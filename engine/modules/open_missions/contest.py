from enum import StrEnum

from engine.core.steps import Record
from engine.data.battle import Battle
from engine.data.goals import Goal


class Primary(StrEnum):
    OWN = "own"
    CRUSADE = "crusade"
    BASES = "bases"
    RELIC = "relic"


class Contest(Record, frozen=True, tag="score_contest"):
    """The state of the primary that both sides fight over.

    The primary is fought over the first so many `markers`, from which each side has `banked` some points.
    Once the battle is over its primary goal stands for the win, so `achieved` keeps how that goal had gone.
    `result` has the game points that the log last gave, and `mistaken` the units whose death or survival has
    been corrected since. `carried_by` is the last unit that took the relic.
    """

    primary: Primary = Primary.OWN
    markers: int = 0
    banked: tuple[int, int] = (0, 0)
    achieved: bool | None = None
    result: tuple[int, int] | None = None
    mistaken: tuple[str, ...] = ()
    carried_by: str = ""


def primary_goal(battle: Battle) -> Goal | None:
    return next((goal for goal in battle.goals if goal.primary), None)
