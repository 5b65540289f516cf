from enum import StrEnum

from msgspec.structs import replace

from engine.data.base import Data, Side
from engine.data.cards import Card
from engine.data.effects import Condition, Effect, concerns_a_weapon


class Moment(StrEnum):
    TURN_START = "turn_start"
    TURN_END = "turn_end"
    ATTACK_END = "attack_end"
    ROUND_END = "round_end"


class Until(Data, frozen=True):
    """A moment of the named unit (of any, if none is named), or the end of the numbered round."""

    moment: Moment
    unit: str = ""
    round: int = 0


class Attached(Data, frozen=True):
    """A rule as a weapon, a unit, a side or the battle holds it."""

    rule: str
    arg: str = ""
    amount: int = 0
    label: str = ""
    uses: int | None = None
    until: Until | None = None
    side: Side | None = None
    effects: tuple[Effect, ...] = ()
    condition: Condition = Condition.ALWAYS
    card: Card | None = None
    source: str = ""

    def on_the_bearer(self) -> tuple["Attached", ...]:
        """Of effects put on a weapon, those that make sense only for whoever carries it."""
        effects = tuple(effect for effect in self.effects if not concerns_a_weapon(effect))
        return (replace(self, effects=effects),) if effects else ()
