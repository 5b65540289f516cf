"""The one way to plug in: a rule is an id with handlers on the hooks at the foot of this file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from engine.core.play import Play
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle, Pending, Thrown
from engine.data.commands import Use
from engine.data.dice import Dice
from engine.data.numbers import Modifier
from engine.data.prompts import Fact, Strike
from engine.data.refusals import Objection
from engine.data.sheet import Weapon
from engine.data.stats import Action, Activity, Stat
from engine.data.unit import Unit

K = TypeVar("K")
T = TypeVar("T")
_BySide = dict[Side, list[Attached]]


class Family(StrEnum):
    CLASS = "class"
    TACTIC = "tactic"
    ACTION = "action"
    # A weapon's, and then a sheet's own.
    ABILITY = "ability"
    SHEET_ABILITY = "sheet_ability"
    MODIFICATION = "modification"
    SCAR = "scar"
    PRESTIGE = "prestige"
    # A toggle is set by people, and a condition by play.
    TOGGLE = "toggle"
    CONDITION = "condition"
    # The battle holds it while its module is on.
    MODULE = "module"
    OTHER = "other"


class Rule(NamedTuple):
    """A registered rule.

    `ref` is its line on the rules page. `choices` are the values that `Attached.arg` may take. One that
    belongs to a `module` is in play only when that is on.
    """

    id: str
    ref: str
    family: Family
    choices: tuple[str, ...] = ()
    module: str = ""


RULES: dict[str, Rule] = {}
_ONLY_OFFERED: set[str] = set()


def rule(id_: str, ref: str, family: Family, choices: tuple[str, ...] = (), *, module: str = "") -> str:
    if id_ in RULES:
        raise ValueError(f"There is already a rule {id_!r}")
    RULES[id_] = Rule(id_, ref, family, choices, module)
    if family in (Family.ACTION, Family.TACTIC) and not module:
        _ONLY_OFFERED.add(id_)
    return id_


def of_family(family: Family, modules: Iterable[str] = ()) -> list[str]:
    in_play = ("", *modules)
    return [known.id for known in RULES.values() if known.family == family and known.module in in_play]


def rules_of(battle: Battle, unit: Unit, weapon: Weapon | None = None) -> list[Attached]:
    shared = [held for held in battle.rules if held.side is None or held.side == unit.side]
    return [*unit.rules, *(weapon.rules if weapon else ()), *shared]


class _Shared:
    """Those of a battle's rules that can change a value for each side. The last battle's are remembered."""

    def __init__(self) -> None:
        self._last: tuple[tuple[Attached, ...] | None, _BySide, _BySide] = None, {}, {}

    def _remember(self, rules: tuple[Attached, ...]) -> tuple[object, _BySide, _BySide]:
        kept = [held for held in rules if held.rule not in _ONLY_OFFERED]
        by_side = {side: [held for held in kept if held.side in (None, side)] for side in Side}
        self._last = last = rules, by_side, {side: [h for h in by_side[side] if h.effects] for side in Side}
        return last

    def of(self, rules: tuple[Attached, ...]) -> _BySide:
        return (last if (last := self._last)[0] is rules else self._remember(rules))[1]

    def with_effects(self, rules: tuple[Attached, ...]) -> _BySide:
        return (last if (last := self._last)[0] is rules else self._remember(rules))[2]


_SHARED = _Shared()


def defences_of(battle: Battle, unit: Unit) -> Sequence[Attached]:
    """The rules that can change an attack against a unit: its own, and the cards on its whole side."""
    cards = _SHARED.with_effects(battle.rules)[unit.side]
    return [*unit.rules, *cards] if cards else unit.rules


class Query:
    """The situation in which a value is wanted: whose, with which weapon, against whom.

    `rules` leaves out the format's actions and tactics, which every battle holds and which change no value.
    """

    __slots__ = ("battle", "crowd", "facts", "foe", "reaction", "rules", "unit", "weapon")

    def __init__(
        self, battle: Battle, unit: Unit, weapon: Weapon | None = None, foe: Unit | None = None
    ) -> None:
        self.battle = battle
        self.unit = unit
        self.weapon = weapon
        self.foe = foe
        self.facts: Mapping[str, int] = {}
        self.reaction = ""
        self.crowd = 0
        self.rules = [*unit.rules, *(weapon.rules if weapon else ()), *_SHARED.of(battle.rules)[unit.side]]

    @property
    def shooting(self) -> bool:
        return self.weapon is not None and self.weapon.ranged


Modifies = Callable[[Query, Attached], int | Dice]


def _chose(key: object, _query: Query, held: Attached) -> int:
    return held.arg == key


class Modify(Generic[K]):
    """A hook that changes a value. Its handlers are pure, and return an amount or dice: 0 for no change."""

    def __init__(self) -> None:
        self._handlers: dict[K, dict[str, Modifies]] = {}
        self.keys = self._handlers.keys()

    def on(self, id_: str, *keys: K) -> Callable[[Modifies], Modifies]:
        def register(handler: Modifies) -> Modifies:
            for key in keys:
                self._handlers.setdefault(key, {})[id_] = handler
            return handler

        return register

    def always(self, id_: str, *keys: K, amount: int = 1) -> None:
        self.on(id_, *keys)(lambda _query, _held: amount)

    def when_chosen(self, id_: str, *keys: K) -> None:
        """Adds 1 to whichever of the keys its holder chose."""
        for key in keys:
            self.on(id_, key)(partial(_chose, key))

    def collect(self, key: K, query: Query, rules: Iterable[Attached]) -> list[Modifier]:
        found = []
        # The engine's hottest loop, where a comprehension measured slower.
        if handlers := self._handlers.get(key):
            for held in rules:
                if held.rule in handlers and (amount := handlers[held.rule](query, held)):
                    if isinstance(amount, Dice):
                        dice = Dice(amount.count, amount.sides)
                        found.append(Modifier(held.rule, amount.bonus, held.label, dice=dice))
                    else:
                        found.append(Modifier(held.rule, int(amount), held.label))
        return found


Triggers = Callable[[Play, Unit, Attached, T], None]


class Trigger(Generic[T]):
    """A hook on something that happens to a unit. Its handlers change the battle, or push steps."""

    def __init__(self) -> None:
        self._handlers: dict[str, Triggers[T]] = {}

    def on(self, id_: str) -> Callable[[Triggers[T]], Triggers[T]]:
        def register(handler: Triggers[T]) -> Triggers[T]:
            self._handlers[id_] = handler
            return handler

        return register

    def fire(self, play: Play, key: str, what: T, weapon: Weapon | None = None) -> None:
        unit, handlers = play.unit(key), self._handlers
        for held in (*unit.rules, *(weapon.rules if weapon else ()), *play.battle.rules):
            if held.rule in handlers and held.side in (None, unit.side):
                handlers[held.rule](play, play.unit(key), held, what)


class BattleTrigger:
    """A hook on something that happens to the whole battle.

    It reaches only the rules that the battle holds.
    """

    def __init__(self) -> None:
        self._handlers: dict[str, Callable[[Play], None]] = {}

    def on(self, id_: str) -> Callable[[Callable[[Play], None]], Callable[[Play], None]]:
        def register(handler: Callable[[Play], None]) -> Callable[[Play], None]:
            self._handlers[id_] = handler
            return handler

        return register

    def fire(self, play: Play) -> None:
        for held in play.battle.rules if self._handlers else ():
            if held.rule in self._handlers:
                self._handlers[held.rule](play)


class Hurt(NamedTuple):
    by: str
    lost: int
    rule: str


class Offer:
    """Something that a rule lets its holder do, by the `Use` command."""

    # It answers something that has happened, and lapses when play moves on.
    fleeting = False
    # `Use.dice` means something to it.
    picks_dice = False
    # Even a unit that is no PG, and is not acting, may have it.
    for_anybody = False
    # It is as secret as the values of its holder.
    secret = False

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterable[Use]:
        """The uses that make sense now. Any other is refused, even to the master."""
        raise NotImplementedError

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        raise NotImplementedError

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        raise NotImplementedError

    def adds_nothing(self, battle: Battle, unit: Unit, use: Use) -> bool:
        return False


# A value, as changed by the rules of the unit and its weapon, and by those of the unit that it attacks.
VALUE = Modify[Stat]()
INCOMING = Modify[Stat]()
BARRED = Modify[Activity]()
EXTRA_ACTION = Modify[Action]()

BATTLE_BEGAN = BattleTrigger()
ROUND_OPENED = BattleTrigger()
INITIATIVE_SETTLED = BattleTrigger()
ROUND_ENDED = BattleTrigger()
# Whenever no step is under way, at each `Pause` of a battle with scenes, and before the battle ends by
# itself. So a handler must know if it has acted.
AT_REST = BattleTrigger()

ROUND_BEGAN = Trigger[int]()
TURN_BEGAN = Trigger[int]()
# In place of TURN_BEGAN, for a unit whose turn comes while it is off the table.
CALLED_UP = Trigger[int]()
TURN_ENDED = Trigger[int]()
ENGAGED = Trigger[str]()
# In an attack: wounded before any save, and then damaged. HURT is for PF lost to any cause.
WOUNDED = Trigger[Strike]()
HURT = Trigger[Hurt]()
DAMAGED = Trigger[Strike]()
DIED = Trigger[int]()
ATTACKED = Trigger[Strike]()
# As an attack is declared: for the attacker with its weapon, and then for the target.
AIMING = Trigger[Strike]()
AIMED_AT = Trigger[Strike]()
CALLED_OFF = Trigger[Strike]()
THREW = Trigger[Thrown]()

OFFERS: dict[str, Offer] = {}
# What a rule needs to know from the table before an attack.
FACTS: dict[str, Callable[[Query], Iterable[Fact]]] = {}
# How a rule of the battle fits out each unit that joins it.
OUTFITS: dict[str, Callable[[Battle, Unit], Unit]] = {}
# The rules that make a weapon a sidearm, which never joins in with another.
SIDEARMS: set[str] = set()
# What must happen before a declared attack is rolled. Each is asked again afterwards.
FORESTALLS: list[Callable[[Battle, Strike], Pending | None]] = []
