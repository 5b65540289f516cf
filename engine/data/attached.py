from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from msgspec.structs import replace

from engine.data.abilities import ABILITY, OWN_CLASS, Ability, Per, Reach
from engine.data.base import Data, Side
from engine.data.cards import Card
from engine.data.dice import Dice
from engine.data.effects import Condition, Effect, concerns_a_weapon
from engine.data.powers import Duration, Power, Scope

# The rule that holds effects written as data.
EFFECTS = "effects"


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
    # Tells apart two of one rule on one unit. The first needs none.
    key: str = ""
    ability: Ability | None = None
    # Of a weapon's ability: dice that go with its amount, and the keywords of the targets that it is for.
    dice: Dice | None = None
    against: str = ""

    @classmethod
    def of(cls, power: Power) -> "Attached":
        """The rule that holds what is lasting in a power."""
        return cls(EFFECTS, power.keyword, label=power.name, effects=power.lasting, condition=power.condition)

    @classmethod
    def of_ability(cls, ability: Ability) -> "Attached":
        """The rule by which a unit has an ability. It holds the effects that are always on that unit."""
        own = ability.passive and ability.reach != Reach.FOES
        return cls(
            OWN_CLASS if ability.of_class else ABILITY,
            ability.keyword if own else "",
            label=ability.name,
            uses=None if ability.passive or ability.per == Per.TURN else ability.uses,
            effects=ability.effects if own else (),
            condition=ability.condition if own else Condition.ALWAYS,
            ability=ability,
        )

    @property
    def power(self) -> Power:
        """What its effects do to their holder: damage and healing are repeated each round."""
        return Power(
            self.label,
            scope=Scope.UNIT,
            condition=self.condition,
            keyword=self.arg,
            effects=self.effects,
            repeats=True,
            duration=Duration.BATTLE,
        )

    def on_the_bearer(self) -> tuple["Attached", ...]:
        """Of effects put on a weapon, those that make sense only for whoever carries it."""
        effects = tuple(effect for effect in self.effects if not concerns_a_weapon(effect))
        return (replace(self, effects=effects),) if effects else ()


def with_keys(rules: Iterable[Attached]) -> tuple[Attached, ...]:
    """The same rules, with the second of a kind keyed "2", and so on."""
    seen: Counter[str] = Counter()
    keyed = []
    for held in rules:
        seen[held.rule] += 1
        keyed.append(replace(held, key=str(seen[held.rule]) if seen[held.rule] > 1 else ""))
    return tuple(keyed)
