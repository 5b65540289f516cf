from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.core.dispatch import (
    check,
    find_foe,
    free_to_act,
    lists_candidates,
    own_turn,
    pass_phase,
    perform,
    phase_passed,
)
from engine.core.hooks import Query
from engine.core.play import Play
from engine.core.rolling import Rerolling, Rolling, nerve_tests, tell_roll
from engine.core.steps import Asking, Declared
from engine.core.values import barred, modifiers, value
from engine.data.base import Data
from engine.data.battle import Battle, Phase
from engine.data.commands import Answer, Charge, Measure, Reply, Result, Seat
from engine.data.dice import Roll
from engine.data.events import Kind
from engine.data.numbers import Modifier, Number, number
from engine.data.prompts import Fact, Purpose, Question, Strike, Throw, Topic
from engine.data.refusals import Code, Objection
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures.attack import EVASION, declare, melee_weapon, objection_to
from engine.procedures.engagement import engage
from engine.procedures.numbers import check_answers, with_answers
from engine.procedures.opportunity import Passing, watchers

# The inches to move in order to end within 1", with 0 for "not measured yet".
GAP = "gap"
RUBBLE = "rubble"
CROSSING = "crossing"
LONGEST_GAP = 30


class ChargeNumbers(Data, frozen=True):
    dice: Number
    spare_dice: Number
    bonus: Number
    cap: Number
    rerolls: tuple[Modifier, ...]

    def distance(self, roll: Roll) -> int:
        return max(0, min(sum(roll.faces) + self.bonus.value, self.cap.value))

    @property
    def longest(self) -> int:
        return max(0, min(6 * self.dice.value + self.bonus.value, self.cap.value))


def charge_numbers(battle: Battle, unit: Unit) -> ChargeNumbers:
    query = Query(battle, unit)
    armed = (modifiers(Query(battle, unit, weapon), Stat.CHARGE_REROLLS) for weapon in unit.weapons)
    return ChargeNumbers(
        dice=number(1, modifiers(query, Stat.CHARGE_DICE)),
        spare_dice=number(0, modifiers(query, Stat.SPARE_CHARGE_DICE)),
        bonus=number(0, modifiers(query, Stat.CHARGE), low=-99),
        cap=value(query, Stat.MOVE),
        rerolls=tuple(modifier for found in armed for modifier in found),
    )


def _facts(battle: Battle, charge: Charge) -> tuple[Fact, ...]:
    others = (key for key in watchers(battle, battle.units[charge.unit]) if key != charge.target)
    facts = [Fact(GAP, high=LONGEST_GAP), Fact(RUBBLE), *(Fact(CROSSING, unit=key) for key in others)]
    return with_answers(facts, charge.facts)


def _objection(battle: Battle, charge: Charge) -> Objection | None:
    unit, target = battle.units[charge.unit], battle.units[charge.target]
    if battle.engaged_with(unit.key):
        return Objection(Code.ENGAGED)
    if battle.turn and battle.turn.evaded:
        return Objection(Code.BARRED, EVASION)
    own = barred(battle, unit, Activity.CHARGE, foe=target)
    return own or barred(battle, target, Activity.BE_CHARGED, foe=unit)


def _both_live(battle: Battle, charge: Charge) -> bool:
    return battle.units[charge.unit].in_play and battle.units[charge.target].in_play


def _conclude(play: Play, charge: Charge, *, reached: bool) -> None:
    if not reached:
        play.tell(Kind.FELL_SHORT, charge.unit, charge.target)
        return
    crossing = tuple(f.unit for f in _facts(play.battle, charge) if f.name == CROSSING and f.value)
    play.push(Charging(charge.unit, crossing, target=charge.target, rubble=bool(charge.facts.get(RUBBLE))))


class DeclaredCharge(Declared, frozen=True, tag="declared_charge"):
    charge: Charge
    overruled: bool = False

    def _possible(self, battle: Battle) -> bool:
        return _both_live(battle, self.charge) and (self.overruled or not _objection(battle, self.charge))

    def _class_dice(self, battle: Battle) -> list[Modifier]:
        numbers = charge_numbers(battle, battle.units[self.charge.unit])
        return [*numbers.dice.modifiers, *numbers.spare_dice.modifiers]

    def waits(self, battle: Battle) -> bool:
        return self._possible(battle) and not nerve_tests(self._class_dice(battle))

    def run(self, play: Play) -> None:
        if self._possible(play.battle):
            play.push(*nerve_tests(self._class_dice(play.battle)), self)
        else:
            self.call_off(play)

    def call_off(self, play: Play) -> None:
        play.tell(Kind.CALLED_OFF, self.charge.unit, self.charge.target)

    def prompt(self, battle: Battle) -> Throw:
        return replace(
            RollCharge(self.charge).prompt(battle), opening=True, facts=_facts(battle, self.charge)
        )

    def measured(self, play: Play, measure: Measure) -> "DeclaredCharge":
        return replace(self, charge=replace(self.charge, facts=self.charge.facts | measure.facts))

    def answer(self, play: Play, reply: Reply) -> None:
        pass_phase(play, Phase.FIGHT)
        RollCharge(self.charge).answer(play, reply)


class RollCharge(Rolling, frozen=True, tag="roll_charge"):
    charge: Charge

    def numbers(self, battle: Battle) -> ChargeNumbers:
        return charge_numbers(battle, battle.units[self.charge.unit])

    def waits(self, battle: Battle) -> bool:
        return _both_live(battle, self.charge)

    def prompt(self, battle: Battle) -> Throw:
        numbers, unit = self.numbers(battle), self.charge.unit
        count = numbers.dice.value + numbers.spare_dice.value
        throw = Throw(Purpose.CHARGE, unit, count, (unit,), target=self.charge.target, takes_result=True)
        return replace(throw, spare=numbers.spare_dice.value, group=count)

    def free_reroll(self, play: Play, throw: Throw, roll: Roll) -> tuple[Modifier, Sequence[int]] | None:
        numbers = self.numbers(play.battle)
        short = numbers.distance(roll) < self.charge.facts.get(GAP, 0)
        return (numbers.rerolls[0], range(len(roll.faces))) if short and numbers.rerolls else None

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        distance = self.numbers(play.battle).distance(roll)
        tell_roll(play, throw, roll, distance)
        if gap := self.charge.facts.get(GAP):
            _conclude(play, self.charge, reached=distance >= gap)
        else:
            play.push(Reaches(self.charge, roll))

    def take_result(self, play: Play, result: Result) -> None:
        charge = self.charge
        play.tell(
            Kind.RESULT_GIVEN, charge.unit, charge.target, purpose=Purpose.CHARGE, success=result.success
        )
        _conclude(play, charge, reached=result.success)


class Reaches(Asking, frozen=True, tag="reaches"):
    follows = True

    charge: Charge
    roll: Roll

    def waits(self, battle: Battle) -> bool:
        return _both_live(battle, self.charge)

    def prompt(self, battle: Battle) -> Question:
        unit, inches = self.charge.unit, RollCharge(self.charge).numbers(battle).distance(self.roll)
        return Question(Topic.REACHES, unit, (unit,), inches=inches, target=self.charge.target)

    def answer(self, play: Play, reply: Reply) -> None:
        reached = reply == Answer(1)
        rolling = RollCharge(self.charge)
        rerolls = rolling.numbers(play.battle).rerolls
        if not reached and rerolls and not self.roll.was:
            play.battle.thrown = ()
            play.push(Rerolling(rolling, self.roll, tuple(range(len(self.roll.faces))), rerolls[0].rule))
        else:
            _conclude(play, self.charge, reached=reached)


class Charging(Passing, frozen=True, kw_only=True, tag="charging"):
    target: str
    rubble: bool = False

    def arrive(self, play: Play) -> None:
        if not play.unit(self.target).in_play:
            return
        play.tell(Kind.CHARGED, self.unit, self.target, rule=RUBBLE if self.rubble else "")
        play.change_turn(charged=True)
        if self.rubble:
            return
        engage(play, self.unit, self.target)
        # Nearly every charge is followed by a fight, so it is declared unasked, and can be called off.
        strike = Strike(self.unit, self.target, melee_weapon(play.unit(self.unit)))
        if not objection_to(play.battle, strike):
            play.push(declare(play, strike))


@check.register
def _check(command: Charge, battle: Battle, seat: Seat) -> Objection | None:
    unit, turn = own_turn(battle, seat, command.unit)
    find_foe(battle, unit, command.target)
    if command.facts:
        check_answers(_facts(battle, command), command.facts)
    return phase_passed(turn, Phase.CHARGE) or _objection(battle, command)


@perform.register
def _perform(command: Charge, play: Play) -> None:
    play.acted(command.unit)
    play.tell(Kind.CHARGE_DECLARED, command.unit, command.target)
    play.push(DeclaredCharge(command, play.overruled))


@lists_candidates
def _candidates(battle: Battle) -> Iterator[Charge]:
    if unit := free_to_act(battle):
        yield from (Charge(unit.key, foe.key) for foe in battle.foes(unit))
