"""The `Split` command: aiming the weapons that go along with a declared attack."""

from msgspec.structs import replace

from engine.core.dispatch import check, find_foe, perform
from engine.core.play import Play
from engine.core.steps import top
from engine.data.battle import Battle
from engine.data.commands import Seat, Split
from engine.data.prompts import Along, Strike
from engine.data.refusals import Code, Refusal, insist
from engine.procedures.attack import Aim, objection_to
from engine.procedures.numbers import check_answers, facts_of
from engine.procedures.salvo import alternatives


@check.register
def _check(command: Split, battle: Battle, seat: Seat) -> None:
    insist(not battle.ending, Code.BATTLE_OVER)
    if not isinstance(step := top(battle), Aim) or step.follows:
        raise Refusal(Code.NOT_NOW)
    unit, first = battle.units[step.strike.attacker], step.strike
    insist(seat.runs(unit.key), Code.WRONG_SEAT)
    insist(seat.in_charge or battle.shows(seat, unit.key), Code.WRONG_SEAT)
    insist(alternatives(unit, first.weapon, command.weapon), Code.UNKNOWN)
    insist(not first.reaction or command.target in ("", first.target), Code.BAD_TARGET)
    if command.target:
        find_foe(battle, unit, command.target)
        strike = Strike(unit.key, command.target, command.weapon, reaction=first.reaction)
        check_answers(facts_of(battle, strike), command.facts)
        if objection := objection_to(battle, strike):
            raise Refusal(objection.code, objection)


@perform.register
def _perform(command: Split, play: Play) -> None:
    step = top(play.battle)
    assert isinstance(step, Aim)
    strike = step.strike
    rivals = alternatives(play.unit(strike.attacker), strike.weapon, command.weapon)
    kept = (said for said in strike.along if said.weapon not in rivals)
    play.pop()
    play.push(Aim(replace(strike, along=(*kept, Along(command.weapon, command.target, command.facts)))))
