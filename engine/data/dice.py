import re
from collections.abc import Sequence
from enum import StrEnum
from math import ceil, lcm

from engine.data.base import Data

MOST_DICE = 1000
MOST_SIDES = 100
MOST_BONUS = 1000

_NOTATION = re.compile(r"(?:(\d{0,9})\s*d\s*(\d{1,9})(?:\s*([+-])\s*(\d{1,9}))?|(\d{1,9}))", re.ASCII)


class DiceFault(StrEnum):
    NOTATION = "notation"
    COUNT = "count"
    SIDES = "sides"
    BONUS = "bonus"


class BadDice(ValueError):
    def __init__(self, fault: DiceFault) -> None:
        super().__init__(fault.value)
        self.fault = fault


class Dice(Data, frozen=True):
    """`count` dice, summed, plus `bonus`. With no dice it is a fixed number."""

    count: int = 0
    sides: int = 6
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        match = _NOTATION.fullmatch(" ".join(text.lower().replace("−", "-").split()))
        if not match:
            raise BadDice(DiceFault.NOTATION)
        count, sides, sign, bonus, fixed = match.groups()
        if fixed:
            dice = cls(bonus=int(fixed))
        else:
            dice = cls(int(count or 1), int(sides), int(sign + bonus) if sign else 0)
            if not 1 <= dice.count <= MOST_DICE:
                raise BadDice(DiceFault.COUNT)
            if not 2 <= dice.sides <= MOST_SIDES:
                raise BadDice(DiceFault.SIDES)
        if abs(dice.bonus) > MOST_BONUS:
            raise BadDice(DiceFault.BONUS)
        return dice

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count if self.count > 1 else ''}D{self.sides}" + (
            f"{self.bonus:+}" if self.bonus else ""
        )

    @property
    def lowest(self) -> int:
        return self.count + self.bonus

    @property
    def highest(self) -> int:
        return self.count * self.sides + self.bonus

    def plus(self, amount: int) -> "Dice":
        return Dice(self.count, self.sides, self.bonus + amount)

    @property
    def each(self) -> tuple[int, ...]:
        """The sides of each die."""
        return (self.sides,) * self.count

    def and_dice(self, other: "Dice") -> "Dice":
        each, bonus = (*self.each, *other.each), self.bonus + other.bonus
        if len(set(each)) > 1:
            return MixedDice(len(each), lcm(*each), bonus, each)
        return Dice(len(each), each[0] if each else self.sides, bonus)

    def totals(self, times: int, faces: Sequence[int] = ()) -> list[int]:
        """The results of `times` separate throws, each 1 at least."""
        n = self.count
        return [max(1, sum(faces[i * n : (i + 1) * n]) + self.bonus) for i in range(times)]


class MixedDice(Dice, frozen=True):
    """A sum such as D6+D3. It is thrown with one kind of die, as a D3 is a D6 halved, and is never stored."""

    kinds: tuple[int, ...] = ()

    def __str__(self) -> str:
        parts = (str(Dice(self.kinds.count(sides), sides)) for sides in dict.fromkeys(self.kinds))
        return "+".join(parts) + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def each(self) -> tuple[int, ...]:
        return self.kinds

    @property
    def highest(self) -> int:
        return sum(self.kinds) + self.bonus

    def totals(self, times: int, faces: Sequence[int] = ()) -> list[int]:
        read = [ceil(face * self.kinds[i % self.count] / self.sides) for i, face in enumerate(faces)]
        return super().totals(times, read)


ONE = Dice(bonus=1)


class Roller(StrEnum):
    TABLE = "table"
    SERVER = "server"


class Roll(Data, frozen=True):
    """The faces that count. `was` has the first face of each re-rolled die, and 0 for the others."""

    faces: tuple[int, ...]
    by: Roller
    sides: int = 6
    dropped: tuple[int, ...] = ()
    was: tuple[int, ...] = ()

    def successes(self, need: int) -> int:
        return sum(face >= need for face in self.faces)

    def fresh(self) -> list[int]:
        """Positions of the dice that have not been re-rolled, lowest face first."""
        unused = [i for i in range(len(self.faces)) if not (self.was and self.was[i])]
        return sorted(unused, key=self.faces.__getitem__)

    def failures(self, need: int) -> list[int]:
        return [i for i in self.fresh() if self.faces[i] < need]
