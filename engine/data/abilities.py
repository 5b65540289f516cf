"""A sheet's own abilities: the effects that cards have, aimed from whoever bears them."""

from enum import StrEnum

from msgspec.structs import replace

from engine.data.base import Data, Side
from engine.data.cards import Card, CardKind
from engine.data.effects import Condition, Effect, Flaw, Reinforce, require
from engine.data.powers import MOST_RADIUS, Duration, Power, Scope
from engine.data.stats import BOUNDS, Stat

MOST_ABILITIES = 8
MOST_TEST_DICE = 4
MOST_USES = 9
# The class that a master writes: the sheet has its name, and marks its one ability.
OWN_CLASS = "own_class"
# The rule that holds any other ability.
ABILITY = "ability"


class Activation(StrEnum):
    PASSIVE = "passive"
    ACTION = "action"
    FREE = "free"
    REACTION = "reaction"


class Reach(StrEnum):
    """Whom an ability touches. Friends and foes are its bearer's, on whichever side that fights."""

    SELF = "self"
    FRIEND = "friend"
    FOE = "foe"
    ATTACKER = "attacker"
    FRIENDS = "friends"
    FOES = "foes"
    EVERYONE = "everyone"


class Per(StrEnum):
    TURN = "turn"
    ROUND = "round"
    BATTLE = "battle"


MANY = (Reach.FRIENDS, Reach.FOES, Reach.EVERYONE)
REACHES = {
    Activation.PASSIVE: (Reach.SELF, *MANY),
    Activation.ACTION: (Reach.SELF, Reach.FRIEND, Reach.FOE, *MANY),
    Activation.FREE: (Reach.SELF, Reach.FRIEND, Reach.FOE, *MANY),
    Activation.REACTION: (Reach.SELF, Reach.ATTACKER),
}


class Ability(Data, frozen=True, forbid_unknown_fields=True):
    """With no effects, a passive ability is a reminder.

    One that reaches many takes in those within `radius` of its bearer or, with a `range`, of a point that
    near. With no radius it takes in the whole table, which a passive one, an aura, may not. A `range` of 0
    is any distance. Its test is passed when `test_dice` D6 add up to `test_need`.

    A passive ability always holds, so its range, test, uses and duration mean nothing.
    """

    name: str
    text: str = ""
    activation: Activation = Activation.PASSIVE
    reach: Reach = Reach.SELF
    range: int = 0
    radius: int = 0
    condition: Condition = Condition.ALWAYS
    keyword: str = ""
    effects: tuple[Effect, ...] = ()
    duration: Duration = Duration.INSTANT
    rounds: int = 1
    test_dice: int = 0
    test_need: int = 0
    uses: int = 1
    per: Per = Per.TURN
    of_class: bool = False

    def __post_init__(self) -> None:
        require(self.reach in REACHES[self.activation], Flaw.REACH)
        require(0 <= self.range <= BOUNDS[Stat.RANGE][1], Flaw.RANGE)
        require(int(self.is_aura) <= self.radius <= MOST_RADIUS, Flaw.NEEDS_RADIUS)
        require(not any(isinstance(effect, Reinforce) for effect in self.effects), Flaw.NOT_FOR_AN_ABILITY)
        require(0 <= self.test_dice <= MOST_TEST_DICE, Flaw.SUM)
        passable = self.test_dice < self.test_need <= 6 * self.test_dice
        require(passable if self.test_dice else not self.test_need, Flaw.SUM)
        require(1 <= self.uses <= MOST_USES, Flaw.USES)
        require(self.duration != Duration.ATTACK or self.activation == Activation.REACTION, Flaw.NO_ATTACK)
        self.power(Side.SQUAD)

    @property
    def passive(self) -> bool:
        return self.activation == Activation.PASSIVE

    @property
    def is_aura(self) -> bool:
        return self.passive and self.reach in MANY

    def side_for(self, bearer: Side) -> Side | None:
        if self.reach in (Reach.SELF, Reach.FRIEND, Reach.FRIENDS):
            return bearer
        return None if self.reach == Reach.EVERYONE else bearer.other

    def power(self, bearer: Side) -> Power:
        """What it does when a unit of that side uses it."""
        side = self.side_for(bearer)
        many = Scope.AREA if self.radius else Scope.SIDE if side else Scope.EVERYONE
        return Power(
            self.name,
            self.text,
            scope=many if self.reach in MANY else Scope.UNIT,
            side=side,
            radius=self.radius if self.reach in MANY else 0,
            condition=self.condition,
            keyword=self.keyword,
            effects=self.effects,
            duration=Duration.BATTLE if self.passive else self.duration,
            rounds=self.rounds,
        )

    def card(self, bearer: Side) -> Card:
        """As it lies on the table while it lasts."""
        kind = CardKind.PSIONIC if self.test_dice else CardKind.MODIFIER
        return replace(Card.of(self.power(bearer)), kind=kind)
