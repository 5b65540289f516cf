"""How far a charge goes, and what must be read off the table for it."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from engine.core.hooks import Query
from engine.core.modules import Replaceable
from engine.core.values import barred, longest_move, modifiers, value
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.commands import Charge
from engine.data.dice import Roll
from engine.data.numbers import Modifier, Number, number
from engine.data.prompts import ALSO_CHARGED, CROSSING, GAP, RUBBLE, Fact
from engine.data.refusals import Objection
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures.numbers import with_answers
from engine.procedures.opportunity import watchers

LONGEST_GAP = 30


class ChargeNumbers(Data, frozen=True):
    """With no dice the distance is `bonus`. `ref` is the line of the rules page that gives the numbers."""

    dice: Number
    spare_dice: Number
    bonus: Number
    cap: Number | None
    rerolls: tuple[Modifier, ...]
    disorder: tuple[Modifier, ...] = ()
    ref: str = "TURN-3"

    def _inches(self, pips: int) -> int:
        inches = pips + self.bonus.value
        return max(0, min(inches, self.cap.value) if self.cap else inches)

    def distance(self, roll: Roll) -> int:
        return self._inches(sum(roll.faces))

    @property
    def longest(self) -> int:
        return self._inches(6 * self.dice.value)


# It is given the format's own numbers.
CHARGE_DISTANCE = Replaceable[Callable[[Query, ChargeNumbers], ChargeNumbers]]()
# What a rule needs to know from the table before a charge.
CHARGE_FACTS: dict[str, Callable[[Query], Iterable[Fact]]] = {}
# Those that are not asked of a charge that ignores terrain.
TERRAIN_FACTS = {RUBBLE}


def barred_from(battle: Battle, unit: Unit, target: Unit) -> Objection | None:
    own = barred(battle, unit, Activity.CHARGE, foe=target)
    return own or barred(battle, target, Activity.BE_CHARGED, foe=unit)


def _situation(battle: Battle, charge: Charge) -> tuple[Query, list[Fact]]:
    query = Query(battle, battle.units[charge.unit], foe=battle.units[charge.target])
    asked = (
        fact for held in query.rules if held.rule in CHARGE_FACTS for fact in CHARGE_FACTS[held.rule](query)
    )
    facts = list(with_answers((Fact(GAP, high=LONGEST_GAP), Fact(RUBBLE), *asked), charge.facts))
    # Those of terrain come last, so that no other toggle moves when they go.
    facts.sort(key=lambda fact: fact.name in TERRAIN_FACTS)
    query.facts = {fact.key: fact.value for fact in facts}
    if modifiers(query, Stat.CHARGE_IGNORES_TERRAIN):
        facts = [fact for fact in facts if fact.name not in TERRAIN_FACTS]
        query.facts = {fact.key: fact.value for fact in facts}
    return query, facts


def charge_query(battle: Battle, charge: Charge) -> Query:
    return _situation(battle, charge)[0]


def _targets(charge: Charge, facts: Iterable[Fact]) -> tuple[str, ...]:
    return (charge.target, *(fact.unit for fact in facts if fact.name == ALSO_CHARGED and fact.value))


def charge_targets(battle: Battle, charge: Charge) -> tuple[str, ...]:
    return _targets(charge, _situation(battle, charge)[1])


def charge_facts(battle: Battle, charge: Charge) -> tuple[Fact, ...]:
    query, facts = _situation(battle, charge)
    targets = _targets(charge, facts)
    crossing = (Fact(CROSSING, unit=key) for key in watchers(battle, query.unit) if key not in targets)
    return (*facts, *with_answers(crossing, charge.facts))


def numbers_for(query: Query) -> ChargeNumbers:
    battle, unit = query.battle, query.unit
    armed = (modifiers(Query(battle, unit, weapon), Stat.CHARGE_REROLLS) for weapon in unit.weapons)
    usual = ChargeNumbers(
        dice=number(1, modifiers(query, Stat.CHARGE_DICE)),
        spare_dice=number(0, modifiers(query, Stat.SPARE_CHARGE_DICE)),
        bonus=number(0, modifiers(query, Stat.CHARGE), low=-99),
        cap=value(query, Stat.MOVE),
        rerolls=tuple(modifier for found in armed for modifier in found),
        disorder=tuple(modifiers(query, Stat.CHARGE_DISORDERED)),
    )
    other = CHARGE_DISTANCE.in_use(battle)
    numbers, limit = other(query, usual) if other else usual, longest_move(query)
    return replace(numbers, cap=limit) if limit and numbers.longest > limit.value else numbers
