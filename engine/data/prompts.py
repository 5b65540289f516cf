"""What a battle can be waiting for. `seats` names the units whose players may answer, beside the master."""

from enum import StrEnum

from engine.data.base import Data
from engine.data.commands import Order
from engine.data.numbers import Number
from engine.data.stats import BOUNDS, Stat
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
    EXTRA_HITS = "extra_hits"
    IGNORE = "ignore"
    # The test of an ability, whose dice are summed.
    ABILITY = "ability"


# The facts that the format itself asks for.
# The inches to move in order to end within 1", with 0 for "not measured yet".
GAP = "gap"
RUBBLE = "rubble"
CROSSING = "crossing"
# The `within` of an instruction that has nothing to measure.
ANY_DISTANCE = BOUNDS[Stat.RANGE][1]
# A further target of the same charge, where a rule allows several.
ALSO_CHARGED = "also_charged"
MODELS = "models"
HALF_RANGE = "half_range"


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


class Along(Data, frozen=True, forbid_unknown_fields=True):
    """A weapon that attacks along with another. With no `target` it holds back."""

    weapon: str
    target: str = ""
    facts: dict[str, int] = {}


class Strike(Data, frozen=True):
    """One attack. `reaction` is the rule that allows it outside the attacker's own phases.

    `along` has what was said of the unit's other weapons. One of those counts the target's models as the
    `crowd` that they were before the first was rolled.
    """

    attacker: str
    target: str
    weapon: str
    facts: dict[str, int] = {}
    reaction: str = ""
    overruled: bool = False
    along: tuple[Along, ...] = ()
    crowd: int = 0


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
    # Whoever throws hopes for low faces.
    low_is_good: bool = False
    # Somebody has said that the attack hit, so it can no longer miss.
    has_hit: bool = False
    # What is added to the sum of the dice.
    bonus: int = 0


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
    CRITICALS = "criticals"
    REACHES = "reaches"
    AMMUNITION = "ammunition"
    FRIENDLY_FIRE = "friendly_fire"
    AREA = "area"
    # An area around the prompt's unit.
    AROUND = "around"
    # Whom a scene's text is for, and whom its card is played on.
    READER = "reader"
    CARD_TARGET = "card_target"
    # Something particular to a module, which the prompt's `rule` names.
    RULE = "rule"


class Question(Data, frozen=True):
    """A number from 0 to `high`. With `choices`, which are words or keys of units, it is the place of one."""

    topic: Topic
    unit: str
    seats: tuple[str, ...]
    high: int = 1
    likely: int = 1
    inches: int = 0
    target: str = ""
    rule: str = ""
    choices: tuple[str, ...] = ()


class Pick(Data, frozen=True):
    """Exactly one of `among` or, with `many`, any number. `ticked` is how things stood when last asked.

    An area that nobody chose lies where the unit `centre` stood as its card was played.
    """

    topic: Topic
    unit: str
    seats: tuple[str, ...]
    among: tuple[str, ...]
    many: bool = False
    inches: int = 0
    label: str = ""
    rule: str = ""
    ticked: tuple[str, ...] = ()
    centre: str = ""


class Manoeuvre(StrEnum):
    STAY = "stay"
    FIGHT = "fight"
    POINT_BLANK = "point_blank"
    EVADE = "evade"
    CLOSE_IN = "close_in"
    FIND_A_VIEW = "find_a_view"
    GO_TO = "go_to"
    TAKE_COVER = "take_cover"
    BREAK_AWAY = "break_away"
    USE_ABILITY = "use_ability"
    SEIZE = "seize"


class Ask(StrEnum):
    NOTHING = "nothing"
    SIGHT = "sight"
    REACH = "reach"
    COVER = "cover"
    WAY_IN = "way_in"


class Instruction(Data, frozen=True):
    """What a unit that decides for itself does next: a manoeuvre of up to `inches`, and then one question.

    `Choose` answers it, with no unit for "none", "no" or "go ahead". For SIGHT and REACH it names the nearest
    foe that can be seen, or charged, `within` so many inches, from the first of the `ranks` that has one.
    Between two as near, the first listed goes. For COVER it names the unit itself if it has found some,
    and for WAY_IN the foe whose building it goes into.

    `indoors` pairs each foe that stands for its building with that building's number. The move starts by
    coming out of building `leaves`. With `ability`, the place of one among the unit's, it looks for a unit
    to use that on, who may be a friend. To SEIZE is to make for the nearest of the `objectives`.
    """

    unit: str
    seats: tuple[str, ...]
    manoeuvre: Manoeuvre
    inches: float = 0
    toward: str = ""
    ask: Ask = Ask.NOTHING
    within: int = 0
    ranks: tuple[tuple[str, ...], ...] = ()
    indoors: tuple[tuple[str, int], ...] = ()
    leaves: int = 0
    ability: int | None = None
    objectives: tuple[str, ...] = ()

    @property
    def among(self) -> tuple[str, ...]:
        return (self.unit,) if self.ask == Ask.COVER else tuple(key for rank in self.ranks for key in rank)


class Orders(Data, frozen=True):
    """The followers' orders for the round. `standing` holds those that stay unless they are changed."""

    standing: tuple[Order, ...]
    seats: tuple[str, ...]
    destinations: tuple[str, ...]


Prompt = Throw | Initiative | Question | Pick | Instruction | Orders
