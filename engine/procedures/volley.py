"""One declaration for a row of enemies, whose attacks and charges can then be rolled together."""

from itertools import chain, takewhile

from engine.core.dispatch import check, master_only, own_turn, perform, phase_passed
from engine.core.play import Play
from engine.core.steps import Pause, Step
from engine.data.base import Side
from engine.data.battle import Battle, Phase
from engine.data.commands import Attack, Charge, Seat, Volley
from engine.data.refusals import Code, Objection, insist
from engine.data.unit import Unit
from engine.procedures.attack import Aim, checked_strike, declare, objection_to, phase_of, strike_of
from engine.procedures.charge import against_charging, check_charge, declare_charge
from engine.procedures.turns import CloseTurn


class NextInVolley(Step, frozen=True, tag="next_in_volley"):
    ends_the_turn = True

    unit: str

    def run(self, play: Play) -> None:
        play.push(CloseTurn(self.unit))


class ChargeInVolley(Step, frozen=True, tag="charge_in_volley"):
    """A charge is declared only when its turn comes, since that is when it can be fired on."""

    pause = Pause.BETWEEN_DEEDS

    charge: Charge
    overruled: bool = False

    def run(self, play: Play) -> None:
        if play.battle.turn_of(play.unit(self.charge.unit)):
            declare_charge(play, self.charge, overruled=self.overruled)


class StillAimed(Step, frozen=True, tag="still_aimed"):
    """An enemy keeps its turn if its target has fallen or a scene has changed it, and so do the rest."""

    pause = Pause.BETWEEN_DEEDS

    unit: str
    targets: tuple[str, ...]
    forms: int = 0

    def run(self, play: Play) -> None:
        unit, standing = play.unit(self.unit), all(play.unit(key).in_play for key in self.targets)
        if len(unit.was) != self.forms or (unit.in_play and not standing):
            _call_off_the_rest(play)


def row_of_enemies(battle: Battle) -> list[Unit]:
    """The acting enemy, and those that follow it before any unit of the squad or of a player."""
    waiting, lent = battle.to_act if battle.turn else [], battle.loans.values()
    return list(
        takewhile(lambda unit: unit.side == Side.ENEMY and unit.in_play and unit.key not in lent, waiting)
    )


def in_volley(battle: Battle) -> bool:
    return any(isinstance(step, NextInVolley) for step in battle.stack)


def break_off(play: Play, unit: str) -> None:
    """An enemy that calls off its attack keeps its turn, so the attacks after it are called off too."""
    if play.battle.stack[-1:] == (NextInVolley(unit),):
        _call_off_the_rest(play)


def _call_off_the_rest(play: Play) -> None:
    while in_volley(play.battle):
        step = play.battle.stack[-1]
        play.pop()
        if isinstance(step, Aim):
            step.call_off(play)


def objection_in_a_row(battle: Battle, deed: Attack | Charge) -> Objection | None:
    """What stands against it as things are now, though the unit's turn may be yet to come."""
    unit = battle.units[deed.unit]
    if isinstance(deed, Charge):
        check_charge(battle, unit, deed)
        phase, objection = Phase.CHARGE, against_charging(battle, deed)
    else:
        strike = checked_strike(battle, unit, deed)
        phase, objection = phase_of(unit.weapon(deed.weapon)), objection_to(battle, strike)
    turn = battle.turn_of(unit)
    return (phase_passed(turn, phase) if turn else None) or objection


def _named(command: Volley) -> tuple[list[str], list[str], list[str]]:
    return [one.unit for one in command.attacks], [one.unit for one in command.charges], [*command.passes]


@check.register
def _check(command: Volley, battle: Battle, seat: Seat) -> Objection | None:
    master_only(battle, seat)
    row = [unit.key for unit in row_of_enemies(battle)]
    attackers, chargers, passers = _named(command)
    insist(row and {*attackers, *chargers, *passers} <= set(row), Code.NOT_ITS_TURN)
    once = all(len(set(units)) == len(units) for units in (attackers + passers, chargers + passers))
    insist(once and (attackers or chargers or passers), Code.BAD_VALUE)
    own_turn(battle, seat, row[0])
    deeds: tuple[Attack | Charge, ...] = (*command.attacks, *command.charges)
    return next(filter(None, [objection_in_a_row(battle, deed) for deed in deeds]), None)


@perform.register
def _perform(command: Volley, play: Play) -> None:
    row = row_of_enemies(play.battle)
    play.acted(row[0].key)
    to_come = set(chain(*_named(command)))
    steps: list[Step] = []
    for unit in takewhile(lambda _: to_come, row):
        to_come.discard(unit.key)
        deeds: tuple[Attack | Charge, ...] = (*command.attacks, *command.charges)
        if steps and (targets := tuple(one.target for one in deeds if one.unit == unit.key)):
            steps.append(StillAimed(unit.key, targets, len(unit.was)))
        for attack in (one for one in command.attacks if one.unit == unit.key):
            steps.append(declare(play, strike_of(attack, overruled=play.overruled)))
        steps += [ChargeInVolley(one, play.overruled) for one in command.charges if one.unit == unit.key]
        steps.append(NextInVolley(unit.key))
    play.push(*steps)
