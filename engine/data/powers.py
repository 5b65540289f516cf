from enum import StrEnum

from engine.data.base import Data, Side
from engine.data.effects import (
    MOST_EFFECTS,
    Change,
    Condition,
    Effect,
    Flaw,
    Lasting,
    Reinforce,
    concerns_a_weapon,
    require,
)
from engine.data.stats import Stat

MOST_ROUNDS = 99
MOST_RADIUS = 60


class Scope(StrEnum):
    UNIT = "unit"
    WEAPON = "weapon"
    SIDE = "side"
    AREA = "area"
    EVERYONE = "everyone"


class Duration(StrEnum):
    INSTANT = "instant"
    # Only for a reaction: the attack that it answers.
    ATTACK = "attack"
    TURN = "turn"
    NEXT_TURN = "next_turn"
    ROUNDS = "rounds"
    BATTLE = "battle"


class Power(Data, frozen=True, forbid_unknown_fields=True):
    """Effects, with whom they touch and for how long. A card is one, and so is a row of a table."""

    name: str
    text: str = ""
    scope: Scope = Scope.EVERYONE
    side: Side | None = None
    radius: int = 0
    condition: Condition = Condition.ALWAYS
    keyword: str = ""
    effects: tuple[Effect, ...] = ()
    delay: int = 0
    repeats: bool = False
    duration: Duration = Duration.INSTANT
    rounds: int = 1

    def __post_init__(self) -> None:
        changes = [effect for effect in self.effects if isinstance(effect, Change)]
        require(len(self.effects) <= MOST_EFFECTS, Flaw.TOO_MANY_EFFECTS)
        require(all(1 <= n <= MOST_ROUNDS for n in (self.rounds, self.delay + 1)), Flaw.ROUNDS)
        require(not self.lasting or self.duration != Duration.INSTANT, Flaw.NEEDS_DURATION)
        require(not self.repeats or self.duration in (Duration.ROUNDS, Duration.BATTLE), Flaw.NEEDS_ROUNDS)
        require(self.scope != Scope.AREA or 1 <= self.radius <= MOST_RADIUS, Flaw.NEEDS_RADIUS)
        require(self.scope != Scope.SIDE or self.side, Flaw.NEEDS_SIDE)
        require(self.condition != Condition.KEYWORD or self.keyword, Flaw.NEEDS_KEYWORD)
        require(self.scope != Scope.WEAPON or all(map(concerns_a_weapon, changes)), Flaw.NOT_A_WEAPON_VALUE)
        # Shock is worked out from PF, so PF cannot depend on shock.
        changes_wounds = any(change.stat == Stat.WOUNDS for change in changes)
        require(self.condition != Condition.SHOCKED or not changes_wounds, Flaw.CIRCULAR)

    @property
    def lasting(self) -> tuple[Lasting, ...]:
        return tuple(effect for effect in self.effects if isinstance(effect, Lasting))

    @property
    def reinforces(self) -> bool:
        return any(isinstance(effect, Reinforce) for effect in self.effects)
