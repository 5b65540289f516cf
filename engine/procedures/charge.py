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
from engine.core.hooks import Query, Trigger
from engine.core.play import Play
from engine.core.rolling import Rerolling, Rolling, nerve_tests, tell_roll
from engine.core.steps import Asking, Declared, Step, top
from engine.data.battle import Battle, Phase
from engine.data.commands import Answer, Charge, Measure, Reply, Result, Seat
from engine.data.dice import Roll
from engine.data.events import Kind
from engine.data.numbers import Modifier
from engine.data.prompts import CROSSING, GAP, RUBBLE, Purpose, Question, Strike, Throw, Topic
from engine.data.refusals import Code, Objection
from engine.data.unit import Unit
from engine.procedures.attack import EVASION, declare, melee_weapon, objection_to
from engine.procedures.charge_range import (
    ChargeNumbers,
    barred_from,
    charge_facts,
    charge_query,
    charge_targets,
    numbers_for,
)
from engine.procedures.engagement import engage, stop_lurking
from engine.procedures.numbers import check_answers
from engine.procedures.opportunity import Passing

# The charger has got there, and is about to fight.
CHARGED = Trigger["Charging"]()


def charge_numbers(battle: Battle, unit: Unit) -> ChargeNumbers:
    """The numbers of the unit's open charge, or else of the longest that it could declare."""
    step = top(battle)
    step = step.inner if isinstance(step, Rerolling) else step
    if isinstance(step, DeclaredCharge | RollCharge) and step.charge.unit == unit.key:
        return numbers_for(charge_query(battle, step.charge))
    return numbers_for(Query(battle, unit))


def against_charging(battle: Battle, charge: Charge) -> Objection | None:
    """What stands against a charge, whatever the phase."""
    if battle.engaged_with(charge.unit):
        return Objection(Code.ENGAGED)
    if (turn := battle.turn_of(battle.units[charge.unit])) and turn.evaded:
        return Objection(Code.BARRED, EVASION)
    return barred_from(battle, battle.units[charge.unit], battle.units[charge.target])


def _both_live(battle: Battle, charge: Charge) -> bool:
    return battle.units[charge.unit].in_play and battle.units[charge.target].in_play


def _conclude(play: Play, charge: Charge, *, reached: bool) -> None:
    if not reached:
        play.tell(Kind.FELL_SHORT, charge.unit, charge.target)
        return
    battle = play.battle
    said = [fact for fact in charge_facts(battle, charge) if fact.value]
    play.push(
        Charging(
            charge.unit,
            tuple(fact.unit for fact in said if fact.name == CROSSING),
            target=charge.target,
            rubble=any(fact.name == RUBBLE for fact in said),
            others=charge_targets(battle, charge)[1:],
            disordered=bool(RollCharge(charge).numbers(battle).disorder),
            said=tuple(fact.name for fact in said if not fact.unit),
        )
    )


class DeclaredCharge(Declared, frozen=True, tag="declared_charge"):
    charge: Charge
    overruled: bool = False

    def _possible(self, battle: Battle) -> bool:
        charge = self.charge
        return _both_live(battle, charge) and (self.overruled or not against_charging(battle, charge))

    def _class_dice(self, battle: Battle) -> list[Modifier]:
        numbers = RollCharge(self.charge).numbers(battle)
        changed = (numbers.dice, numbers.spare_dice, numbers.bonus, numbers.cap)
        return [*(modifier for one in changed if one for modifier in one.modifiers), *numbers.rerolls]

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
            RollCharge(self.charge).prompt(battle), opening=True, facts=charge_facts(battle, self.charge)
        )

    def measured(self, play: Play, measure: Measure) -> "DeclaredCharge":
        return replace(self, charge=replace(self.charge, facts=self.charge.facts | measure.facts))

    def answer(self, play: Play, reply: Reply) -> None:
        play.acted(self.charge.unit)
        pass_phase(play, Phase.FIGHT)
        RollCharge(self.charge).answer(play, reply)


class RollCharge(Rolling, frozen=True, tag="roll_charge"):
    charge: Charge

    def numbers(self, battle: Battle) -> ChargeNumbers:
        return numbers_for(charge_query(battle, self.charge))

    def waits(self, battle: Battle) -> bool:
        return _both_live(battle, self.charge)

    def prompt(self, battle: Battle) -> Throw:
        numbers, unit = self.numbers(battle), self.charge.unit
        count = numbers.dice.value + numbers.spare_dice.value
        throw = Throw(Purpose.CHARGE, unit, count, (unit,), target=self.charge.target, takes_result=True)
        return replace(throw, spare=numbers.spare_dice.value, group=max(1, count))

    def answer(self, play: Play, reply: Reply) -> None:
        if isinstance(reply, Result) and not self.numbers(play.battle).dice.value:
            # Nothing was thrown, so there is no roll to tell of or to make again.
            _conclude(play, self.charge, reached=reply.success)
        else:
            super().answer(play, reply)

    def free_reroll(self, play: Play, throw: Throw, roll: Roll) -> tuple[Modifier, Sequence[int]] | None:
        numbers = self.numbers(play.battle)
        short = numbers.distance(roll) < self.charge.facts.get(GAP, 0)
        return (numbers.rerolls[0], range(len(roll.faces))) if short and numbers.rerolls else None

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        distance = self.numbers(play.battle).distance(roll)
        if roll.faces:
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
        if not reached and rerolls and self.roll.faces and not self.roll.was:
            play.close_rerolls()
            play.push(
                Rerolling(
                    rolling, self.roll, tuple(range(len(self.roll.faces))), rerolls[0].rule, rerolls[0].label
                )
            )
        else:
            _conclude(play, self.charge, reached=reached)


class Charging(Passing, frozen=True, kw_only=True, tag="charging"):
    """A charge under way. `others` are its further targets, and `said` the facts of the charge that hold."""

    target: str
    rubble: bool = False
    others: tuple[str, ...] = ()
    disordered: bool = False
    said: tuple[str, ...] = ()

    def arrive(self, play: Play) -> None:
        if not play.unit(self.target).in_play:
            return
        play.change_turn(charged=not self.disordered)
        for key in (self.target, *self.others):
            if play.unit(key).in_play:
                play.tell(Kind.CHARGED, self.unit, key, rule=RUBBLE if self.rubble else "")
                if not self.rubble:
                    engage(play, self.unit, key)
        if not self.rubble:
            play.push(FightAfterCharge(self.unit, self.target))
        CHARGED.fire(play, self.unit, self)


class FightAfterCharge(Step, frozen=True, tag="fall_on"):
    """Declares the fight after a charge. Nearly every charge has one, and it can be called off."""

    unit: str
    target: str

    def run(self, play: Play) -> None:
        strike = Strike(self.unit, self.target, melee_weapon(play.unit(self.unit)))
        if not objection_to(play.battle, strike):
            play.push(declare(play, strike))


def declare_charge(play: Play, charge: Charge, *, overruled: bool = False) -> None:
    stop_lurking(play, charge.unit)
    play.tell(Kind.CHARGE_DECLARED, charge.unit, charge.target)
    play.push(DeclaredCharge(charge, overruled or play.overruled))


def check_charge(battle: Battle, unit: Unit, charge: Charge) -> None:
    find_foe(battle, unit, charge.target)
    if charge.facts:
        check_answers(charge_facts(battle, charge), charge.facts)


@check.register
def _check(command: Charge, battle: Battle, seat: Seat) -> Objection | None:
    unit, turn = own_turn(battle, seat, command.unit)
    check_charge(battle, unit, command)
    return phase_passed(turn, Phase.CHARGE) or against_charging(battle, command)


@perform.register
def _perform(command: Charge, play: Play) -> None:
    play.acted(command.unit)
    declare_charge(play, command)


@lists_candidates
def _candidates(battle: Battle) -> Iterator[Charge]:
    if unit := free_to_act(battle):
        yield from (Charge(unit.key, foe.key) for foe in battle.foes(unit))
