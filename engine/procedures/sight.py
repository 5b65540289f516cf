"""Line of sight. The format leaves it to the eye, so there is a verdict only where a module gives one."""

from collections.abc import Callable

from engine.core.hooks import Query
from engine.core.modules import Replaceable
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.events import Open, event
from engine.data.prompts import Strike
from engine.data.refusals import Code, Objection
from engine.procedures.numbers import query_of


def obstacle(reason: str) -> str:
    """Declares the event of a shot that is blocked for this reason."""
    return event(reason, Open("unit target units"))


class Verdict(Data, frozen=True):
    """`reason` is a rule's id if the shot is `blocked` or there is `cover`. `by` is the unit to blame."""

    reason: str
    blocked: bool = False
    cover: bool = False
    by: tuple[str, ...] = ()

    @property
    def objection(self) -> Objection | None:
        return Objection(Code.BARRED, self.reason) if self.blocked else None


LINE_OF_SIGHT = Replaceable[Callable[[Query], Verdict]]()


def verdict_on(battle: Battle, strike: Strike) -> Verdict | None:
    judge = LINE_OF_SIGHT.in_use(battle)
    if judge and battle.units[strike.attacker].weapon(strike.weapon).ranged:
        return judge(query_of(battle, strike))
    return None
