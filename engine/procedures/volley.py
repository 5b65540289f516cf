"""One declaration for a row of enemies, whose attacks can then be rolled together."""

from itertools import takewhile

from engine.core.dispatch import check, master_only, own_turn, perform, phase_passed
from engine.core.play import Play
from engine.core.steps import Step
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import Seat, Volley
from engine.data.prompts import Strike
from engine.data.refusals import Code, Objection, insist
from engine.data.unit import Unit
from engine.procedures.attack import Aim, checked_strike, declare, objection_to, phase_of
from engine.procedures.turns import CloseTurn


class NextInVolley(Step, frozen=True, tag="next_in_volley"):
    unit: str

    def run(self, play: Play) -> None:
        play.push(CloseTurn(self.unit))


def row_of_enemies(battle: Battle) -> list[Unit]:
    """The acting enemy, and those that follow it before anybody of the squad."""
    waiting = battle.to_act if battle.turn else []
    return list(takewhile(lambda unit: unit.side == Side.ENEMY and unit.in_play, waiting))


def in_volley(battle: Battle) -> bool:
    return any(isinstance(step, NextInVolley) for step in battle.stack)


def break_off(play: Play, unit: str) -> None:
    """An enemy that calls off its attack keeps its turn, so the attacks after it are called off too."""
    if play.battle.stack[-1:] != (NextInVolley(unit),):
        return
    while in_volley(play.battle):
        step = play.battle.stack[-1]
        play.pop()
        if isinstance(step, Aim):
            step.call_off(play)


@check.register
def _check(command: Volley, battle: Battle, seat: Seat) -> Objection | None:
    master_only(battle, seat)
    row = {unit.key: unit for unit in row_of_enemies(battle)}
    attackers = [attack.unit for attack in command.attacks]
    insist(row and set(attackers) <= row.keys(), Code.NOT_ITS_TURN)
    insist(attackers and len(set(attackers)) == len(attackers), Code.BAD_VALUE)
    acting, turn = own_turn(battle, seat, next(iter(row)))
    for strike in [checked_strike(battle, row[attack.unit], attack) for attack in command.attacks]:
        late = strike.attacker == acting.key and phase_passed(turn, phase_of(acting.weapon(strike.weapon)))
        if objection := late or objection_to(battle, strike):
            return objection
    return None


@perform.register
def _perform(command: Volley, play: Play) -> None:
    row = row_of_enemies(play.battle)
    play.acted(row[0].key)
    attacks = {attack.unit: attack for attack in command.attacks}
    steps: list[Step] = []
    for unit in takewhile(lambda _: attacks, row):
        if attack := attacks.pop(unit.key, None):
            strike = Strike(unit.key, attack.target, attack.weapon, attack.facts, overruled=play.overruled)
            steps.append(declare(play, strike))
        steps.append(NextInVolley(unit.key))
    play.push(*steps)
