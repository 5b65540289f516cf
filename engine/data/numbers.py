from collections.abc import Sequence

from engine.data.base import Data
from engine.data.dice import Dice

LIMIT = "limit"
# The amount of a re-roll is the highest failing face that it takes up.
ONES, FAILURES = 1, 6


class Modifier(Data, frozen=True):
    """One named change. With `to_roll` it is a bonus to the roll, so it lowers the number needed."""

    rule: str
    amount: int
    label: str = ""
    to_roll: bool = False
    # The shocked PG whose test must pass for this to count.
    unsure: str = ""
    # Dice that it adds as well as its amount.
    dice: Dice | None = None


class Number(Data, frozen=True):
    """A value that explains itself: the base and the modifiers always add up to it."""

    value: int
    base: int
    modifiers: tuple[Modifier, ...] = ()


class Amount(Data, frozen=True):
    """A `Number` that may be dice."""

    value: Dice
    base: Dice
    modifiers: tuple[Modifier, ...] = ()


def total(modifiers: Sequence[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers) if modifiers else 0


def highest_face(rerolls: Sequence[Modifier]) -> int:
    """Of the dice that fail, those that show this or less are thrown again."""
    return max(reroll.amount for reroll in rerolls) if rerolls else 0


def number(base: int, modifiers: Sequence[Modifier] = (), *, low: int = 0, high: int = 999) -> Number:
    if not modifiers and low <= base <= high:
        return Number(base, base)
    summed = base + sum(-m.amount if m.to_roll else m.amount for m in modifiers)
    value = min(max(summed, low), high)
    if value != summed:
        modifiers = (*modifiers, Modifier(LIMIT, value - summed))
    return Number(value, base, tuple(modifiers))


def amount(base: Dice, modifiers: Sequence[Modifier]) -> Amount:
    value = base.plus(total(modifiers)) if modifiers else base
    for modifier in modifiers:
        value = value.and_dice(modifier.dice) if modifier.dice else value
    return Amount(value if value.highest >= 1 else Dice(bonus=1), base, tuple(modifiers))
