"""What masters write on cards, table rows and abilities. It is data, checked as it is made."""

from enum import StrEnum

from engine.data.base import Data
from engine.data.dice import Dice
from engine.data.stats import BOUNDS, ROLL_STATS, SHEET_STATS, WEAPON_STATS, Activity, Stat

CHANGEABLE = (*SHEET_STATS, *WEAPON_STATS, *ROLL_STATS)
SETTABLE = tuple(stat for stat in BOUNDS if stat not in (Stat.ATTACKS, Stat.DAMAGE))
FORBIDDABLE = (
    Activity.ACTION,
    Activity.MOVE,
    Activity.SHOOT,
    Activity.CHARGE,
    Activity.FIGHT,
    Activity.TACTICS,
)
# What an effect can change in the attacks made against its holder.
OF_INCOMING_ATTACKS = (Stat.HIT, Stat.WOUND, Stat.STRENGTH, Stat.AP, Stat.DAMAGE)
_OF_A_WEAPON = (*WEAPON_STATS, Stat.STRENGTH, Stat.MELEE_SKILL, Stat.BALLISTIC_SKILL, Stat.HIT, Stat.WOUND)
_OF_A_TARGET = (Stat.TOUGHNESS, Stat.WOUNDS, Stat.SAVE, Stat.INVULNERABLE, Stat.IGNORE_WOUNDS)
MOST_CHANGE = 24
MOST_EFFECTS = 6
MOST_REINFORCEMENTS = 6


class Flaw(StrEnum):
    """Why an effect or a card makes no sense."""

    STAT = "stat"
    AMOUNT = "amount"
    NOT_SETTABLE = "not_settable"
    OUT_OF_BOUNDS = "out_of_bounds"
    DICE = "dice"
    TEST = "test"
    ACTIVITY = "activity"
    REINFORCEMENTS = "reinforcements"
    TOO_MANY_EFFECTS = "too_many_effects"
    NEEDS_DURATION = "needs_duration"
    NEEDS_ROUNDS = "needs_rounds"
    NEEDS_RADIUS = "needs_radius"
    NEEDS_SIDE = "needs_side"
    NEEDS_KEYWORD = "needs_keyword"
    NOT_A_WEAPON_VALUE = "not_a_weapon_value"
    CIRCULAR = "circular"
    ROUNDS = "rounds"
    NOT_INCOMING = "not_incoming"
    NO_SINGLE_DICE = "no_single_dice"
    REACH = "reach"
    RANGE = "range"
    NOT_FOR_AN_ABILITY = "not_for_an_ability"
    SUM = "sum"
    USES = "uses"
    NO_ATTACK = "no_attack"


class Flawed(ValueError):
    def __init__(self, flaw: Flaw) -> None:
        super().__init__(flaw.value)
        self.flaw = flaw


def require(holds: object, flaw: Flaw) -> None:
    if not holds:
        raise Flawed(flaw)


class Arms(StrEnum):
    ALL = "all"
    RANGED = "ranged"
    MELEE = "melee"


class Condition(StrEnum):
    ALWAYS = "always"
    WOUNDED = "wounded"
    UNHURT = "unhurt"
    SHOCKED = "shocked"
    ENGAGED = "engaged"
    UNENGAGED = "unengaged"
    COVERED = "covered"
    EXPOSED = "exposed"
    ELEVATED = "elevated"
    KEYWORD = "keyword"


class _Effect(Data, frozen=True, tag_field="effect", forbid_unknown_fields=True):
    pass


class Change(_Effect, frozen=True, tag="change"):
    """Adds `amount` to a value or, with `replaces`, puts it in place of the base.

    With `incoming` the value is that of the attacks made against its holder, and `arms` are the attacker's.
    """

    stat: Stat
    amount: int
    replaces: bool = False
    arms: Arms = Arms.ALL
    incoming: bool = False

    def __post_init__(self) -> None:
        require(self.stat in CHANGEABLE, Flaw.STAT)
        if self.incoming:
            require(self.stat in OF_INCOMING_ATTACKS and not self.replaces, Flaw.NOT_INCOMING)
        if self.replaces:
            require(self.stat in SETTABLE, Flaw.NOT_SETTABLE)
            low, high = BOUNDS[self.stat]
            require(low <= self.amount <= high, Flaw.OUT_OF_BOUNDS)
        else:
            require(0 < abs(self.amount) <= MOST_CHANGE, Flaw.AMOUNT)


class Forbid(_Effect, frozen=True, tag="forbid"):
    activity: Activity

    def __post_init__(self) -> None:
        require(self.activity in FORBIDDABLE, Flaw.ACTIVITY)


class Rerolled(StrEnum):
    HIT = "hit"
    WOUND = "wound"
    SAVE = "save"
    CHARGE = "charge"


class Reroll(_Effect, frozen=True, tag="reroll"):
    """Throws again the dice of that roll that failed, or only its 1s. A charge is thrown again whole."""

    roll: Rerolled
    ones_only: bool = False
    arms: Arms = Arms.ALL

    def __post_init__(self) -> None:
        require(not (self.ones_only and self.roll == Rerolled.CHARGE), Flaw.NO_SINGLE_DICE)
        require(self.arms == Arms.ALL or self.roll in (Rerolled.HIT, Rerolled.WOUND), Flaw.NOT_A_WEAPON_VALUE)


class FightFirst(_Effect, frozen=True, tag="fight_first"):
    """Attacked in melee before it has fought in that round, it makes its melee attack first."""


class _Rolled(_Effect, frozen=True):
    dice: Dice
    test: int = 0

    def __post_init__(self) -> None:
        dice = self.dice
        require(dice.count >= 0 and dice.sides >= 2 and 1 <= dice.lowest <= dice.highest <= 40, Flaw.DICE)
        require(self.test == 0 or 2 <= self.test <= 6, Flaw.TEST)


class Harm(_Rolled, frozen=True, tag="harm"):
    """Mortal wounds, which a unit avoids by rolling `test` or more."""


class Heal(_Rolled, frozen=True, tag="heal"):
    """PF restored, if the unit rolls `test` or more."""


class Reinforce(_Effect, frozen=True, tag="reinforce"):
    """New enemy units. The master picks their profile on playing the card, so it suits any mission."""

    count: int = 1

    def __post_init__(self) -> None:
        require(1 <= self.count <= MOST_REINFORCEMENTS, Flaw.REINFORCEMENTS)


Lasting = Change | Forbid | Reroll | FightFirst
Effect = Lasting | Harm | Heal | Reinforce


def concerns_a_weapon(effect: Effect) -> bool:
    if isinstance(effect, Forbid):
        return effect.activity in (Activity.SHOOT, Activity.FIGHT)
    if isinstance(effect, Reroll):
        return effect.roll in (Rerolled.HIT, Rerolled.WOUND)
    return isinstance(effect, Change) and effect.stat in _OF_A_WEAPON and not effect.incoming


def defends(effect: Effect) -> bool:
    """Whether the effect bears on an attack against its holder."""
    if isinstance(effect, Change):
        return effect.incoming or effect.stat in _OF_A_TARGET
    return isinstance(effect, FightFirst) or (isinstance(effect, Reroll) and effect.roll == Rerolled.SAVE)
