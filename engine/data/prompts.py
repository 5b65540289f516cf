"""What a battle can be waiting for. `seats` names the units whose players may answer, beside the master."""

from enum import StrEnum

from engine.data.base import Data
from engine.data.numbers import Number
from engine.data.unit import Reason


class Purpose(StrEnum):
    INITIATIVE = "initiative"
    ATTACKS = "attacks"
    HIT = "hit"
    WOUND = "wound"
    SAVE = "save"
    DAMAGE = "damage"
    HEALING = "healing"
    CHARGE = "charge"
    EVASION = "evasion"
    NERVE = "nerve"
    TEST = "test"
    DRAW = "draw"
    TRAY = "tray"


class Fact(Data, frozen=True):
    """Something to read off the table, with the likely answer in `value`. Yes and no are 1 and 0."""

    name: str
    value: int = 0
    low: int = 0
    high: int = 1
    unit: str = ""

    @property
    def key(self) -> str:
        return f"{self.name}:{self.unit}" if self.unit else self.name


class Strike(Data, frozen=True):
    """One attack. `reaction` is the rule that allows it outside the attacker's own phases."""

    attacker: str
    target: str
    weapon: str
    facts: dict[str, int] = {}
    reaction: str = ""
    overruled: bool = False


class Throw(Data, frozen=True):
    purpose: Purpose
    unit: str
    count: int
    seats: tuple[str, ...]
    sides: int = 6
    need: Number | None = None
    target: str = ""
    # How many of the lowest dice are dropped, and how many dice make one sum.
    spare: int = 0
    group: int = 1
    rule: str = ""
    label: str = ""
    reroll: bool = False
    strike: Strike | None = None
    facts: tuple[Fact, ...] = ()
    # Nothing has been thrown yet, so it can be changed, called off or reacted to.
    opening: bool = False
    takes_result: bool = False


class Due(Data, frozen=True):
    """One initiative die, shared by `units`."""

    units: tuple[str, ...]
    reasons: tuple[Reason, ...]


class Initiative(Data, frozen=True):
    due: tuple[Due, ...]

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(due.units[0] for due in self.due)


class Topic(StrEnum):
    ONES = "ones"
    REACHES = "reaches"
    AMMUNITION = "ammunition"
    FRIENDLY_FIRE = "friendly_fire"
    AREA = "area"


class Question(Data, frozen=True):
    """A number from 0 to `high`."""

    topic: Topic
    unit: str
    seats: tuple[str, ...]
    high: int = 1
    likely: int = 1
    inches: int = 0
    target: str = ""


class Pick(Data, frozen=True):
    """Exactly one of `among` or, with `many`, any number."""

    topic: Topic
    unit: str
    seats: tuple[str, ...]
    among: tuple[str, ...]
    many: bool = False
    inches: int = 0
    label: str = ""


Prompt = Throw | Initiative | Question | Pick
