"""Moving, evading and consolidating."""

from collections.abc import Iterator

from engine.core.dispatch import (
    check,
    find_foe,
    find_in_play,
    free_to_act,
    lists_candidates,
    own_turn,
    pass_phase,
    perform,
    phase_passed,
)
from engine.core.hooks import Query
from engine.core.play import Play
from engine.core.rolling import Test, nerve_tests
from engine.core.steps import Asking, Step
from engine.core.values import barred, modifiers, value
from engine.data.battle import Battle, Phase, Turn
from engine.data.commands import Answer, Consolidate, Evade, Move, Reply, Seat
from engine.data.events import Kind
from engine.data.numbers import Number, number
from engine.data.prompts import Purpose, Question, Throw, Topic
from engine.data.refusals import Code, Objection, insist
from engine.data.stats import Activity, Stat
from engine.data.unit import NEAR_ALLY, Unit
from engine.procedures.engagement import disengage, engage, objectives, set_mark, set_near
from engine.procedures.opportunity import Passing, watchers
from engine.procedures.turns import CloseTurn


def allowance(battle: Battle, unit: Unit) -> float:
    move = value(Query(battle, unit), Stat.MOVE).value
    turn = battle.turn_of(unit)
    return move / 2 if turn and turn.evaded else move


def consolidation(battle: Battle, unit: Unit) -> Number:
    return number(1, modifiers(Query(battle, unit), Stat.CONSOLIDATION))


def against_moving(battle: Battle, unit: Unit, turn: Turn) -> Objection | None:
    if turn.moved:
        return Objection(Code.PHASE_PASSED)
    return phase_passed(turn, Phase.MOVE) or barred(battle, unit, Activity.MOVE)


class Moving(Passing, frozen=True, tag="moving"):
    def arrive(self, play: Play) -> None:
        play.tell(Kind.MOVED, self.unit)


@check.register
def _check_move(command: Move, battle: Battle, seat: Seat) -> Objection | None:
    unit, turn = own_turn(battle, seat, command.unit)
    insist(len(set(command.crossing)) == len(command.crossing), Code.BAD_TARGET)
    for key in command.crossing:
        find_foe(battle, unit, key)
    engaged = Objection(Code.ENGAGED) if battle.engaged_with(unit.key) else None
    return against_moving(battle, unit, turn) or engaged


@perform.register
def _move(command: Move, play: Play) -> None:
    play.acted(command.unit)
    pass_phase(play, Phase.MOVE)
    play.change_turn(moved=True)
    play.push(Moving(command.unit, command.crossing))


class Evading(Test, frozen=True, tag="evading"):
    def waits(self, battle: Battle) -> bool:
        unit = battle.units[self.unit]
        return unit.in_play and not modifiers(Query(battle, unit), Stat.EVADES_FREELY)

    def prompt(self, battle: Battle) -> Throw:
        return self.one_die(Purpose.EVASION, 5)

    def run(self, play: Play) -> None:
        unit = play.unit(self.unit)
        if tests := nerve_tests(modifiers(Query(play.battle, unit), Stat.EVADES_FREELY)):
            play.push(*tests, self)
        elif unit.in_play:
            self.conclude(play, passed=True)

    def conclude(self, play: Play, *, passed: bool) -> None:
        if not passed:
            play.tell(Kind.HELD, self.unit)
            play.push(CloseTurn(self.unit))
            return
        for foe in play.battle.engaged_with(self.unit):
            disengage(play, self.unit, foe)
            play.change_turn(evaded=foe)
            play.tell(Kind.EVADED, self.unit, foe, inches=allowance(play.battle, play.unit(self.unit)))


@check.register
def _check_evade(command: Evade, battle: Battle, seat: Seat) -> Objection | None:
    unit, turn = own_turn(battle, seat, command.unit)
    foes = battle.engaged_with(unit.key)
    insist(foes, Code.NOT_NOW)
    return against_moving(battle, unit, turn) or (Objection(Code.SURROUNDED) if len(foes) > 1 else None)


@perform.register
def _evade(command: Evade, play: Play) -> None:
    play.acted(command.unit)
    pass_phase(play, Phase.MOVE)
    play.push(Evading(command.unit))


class Consolidating(Step, frozen=True, tag="consolidating"):
    """A consolidation under way. `inches` is the reach that was promised, before any shock test."""

    unit: str
    target: str
    inches: int

    def possible(self, battle: Battle) -> bool:
        return all(battle.units[key].in_play for key in (self.unit, self.target) if key in battle.units)

    def run(self, play: Play) -> None:
        battle = play.battle
        if not self.possible(battle):
            return
        if (inches := consolidation(battle, play.unit(self.unit)).value) < self.inches:
            play.push(StillReaches(Consolidating(self.unit, self.target, inches)))
            return
        play.tell(Kind.CONSOLIDATED, self.unit, self.target, inches=inches)
        if marker := battle.marker(self.target):
            set_near(play, self.unit, marker, on=True)
        elif play.unit(self.target).side == play.unit(self.unit).side:
            for key in (self.unit, self.target):
                set_mark(play, key, NEAR_ALLY, on=True)
        else:
            engage(play, self.unit, self.target)


class StillReaches(Asking, frozen=True, tag="still_reaches"):
    then: Consolidating

    def waits(self, battle: Battle) -> bool:
        return self.then.possible(battle)

    def prompt(self, battle: Battle) -> Question:
        move = self.then
        return Question(Topic.REACHES, move.unit, (move.unit,), inches=move.inches, target=move.target)

    def answer(self, play: Play, reply: Reply) -> None:
        if isinstance(reply, Answer) and reply.value:
            play.push(self.then)


@check.register
def _check_consolidate(command: Consolidate, battle: Battle, seat: Seat) -> Objection | None:
    unit, _turn = own_turn(battle, seat, command.unit)
    if battle.marker(command.target) not in objectives(battle):
        find_in_play(battle, command.target)
    insist(command.target not in (unit.key, *battle.engaged_with(unit.key)), Code.BAD_TARGET)
    if battle.engaged_with(unit.key):
        return Objection(Code.ENGAGED)
    return barred(battle, unit, Activity.CONSOLIDATE, foe=battle.units.get(command.target))


@perform.register
def _consolidate(command: Consolidate, play: Play) -> None:
    play.acted(command.unit)
    reach = consolidation(play.battle, play.unit(command.unit))
    moving = Consolidating(command.unit, command.target, reach.value)
    play.push(*nerve_tests(reach.modifiers), moving, CloseTurn(command.unit))


@lists_candidates
def _candidates(battle: Battle) -> Iterator[Move | Evade | Consolidate]:
    if unit := free_to_act(battle):
        yield Move(unit.key)
        yield from (Move(unit.key, (foe,)) for foe in watchers(battle, unit))
        yield Evade(unit.key)
        yield from (Consolidate(unit.key, other.key) for other in battle.on_table)
        yield from (Consolidate(unit.key, marker.key) for marker in objectives(battle))
