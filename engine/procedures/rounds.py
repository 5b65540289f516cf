"""Rounds and turns, and the loop that runs steps until somebody has to answer or act."""

from collections.abc import Iterator

from engine.core.dispatch import check, find_in_play, free_to_act, lists_candidates, own_turn, perform
from engine.core.hooks import ROUND_BEGAN
from engine.core.play import Play
from engine.core.steps import Step
from engine.data.attached import Moment
from engine.data.battle import Battle, Ending, Turn
from engine.data.commands import EndTurn, GoFirst, Seat
from engine.data.events import Kind
from engine.data.refusals import Code, insist
from engine.procedures.arrivals import bring_waves
from engine.procedures.card_effects import Strikes
from engine.procedures.engagement import precedence
from engine.procedures.initiative import call_for_initiative
from engine.procedures.scoring import judge_open_goals, score_the_round


def end_battle(play: Play, ending: Ending) -> None:
    battle = play.battle
    battle.ending, battle.turn, battle.stack, battle.openings = ending, None, (), ()
    judge_open_goals(play)
    play.tell(Kind.BATTLE_ENDED, rule=ending.value)


class BeginRound(Step, frozen=True, tag="begin_round"):
    def run(self, play: Play) -> None:
        battle = play.battle
        if battle.round:
            score_the_round(play)
        if battle.round >= battle.house_rules.round_limit:
            end_battle(play, Ending.ROUND_LIMIT)
            return
        play.expire(Moment.ROUND_END)
        battle.round += 1
        battle.order = battle.done = ()
        play.tell(Kind.ROUND_BEGAN)
        bring_waves(play)
        play.push(CallForInitiative())
        for unit in reversed(battle.on_table):
            ROUND_BEGAN.fire(play, unit.key, battle.round)
        play.push(*(Strikes(running) for running in battle.cards.running if running.due(battle.round)))


class CallForInitiative(Step, frozen=True, tag="call_for_initiative"):
    def run(self, play: Play) -> None:
        call_for_initiative(play)


class CloseTurn(Step, frozen=True, tag="close_turn"):
    unit: str

    def run(self, play: Play) -> None:
        battle = play.battle
        if battle.turn_of(play.unit(self.unit)):
            play.tell(Kind.TURN_ENDED, self.unit)
            play.expire(Moment.TURN_END, self.unit)
            battle.done += (self.unit,)
            battle.turn = None
            if battle.to_act:
                _open_turn(play)


def _open_turn(play: Play) -> None:
    battle = play.battle
    unit = battle.to_act[0]
    play.change(unit.key, nerve=None)
    battle.turn = Turn(unit.key, lapsed=tuple(play.expire(Moment.TURN_START, unit.key)), nerve=unit.nerve)


def _postpone_turn(play: Play, turn: Turn) -> None:
    if play.unit(turn.unit).nerve is None:
        play.change(turn.unit, nerve=turn.nerve)
    for key, held in turn.lapsed:
        play.attach(key, held)


def _run_steps(play: Play) -> None:
    battle = play.battle
    while not battle.ending:
        if not any(unit.in_play for unit in battle.party):
            end_battle(play, Ending.LEFT if any(unit.alive for unit in battle.party) else Ending.WIPED_OUT)
        elif battle.stack:
            step = battle.stack[-1]
            assert isinstance(step, Step)
            if step.waits(battle):
                return
            play.pop()
            step.run(play)
        elif battle.acting is None and battle.to_act:
            _open_turn(play)
        elif battle.acting is None:
            play.push(BeginRound())
        elif not battle.acting.in_play:
            play.push(CloseTurn(battle.acting.key))
        else:
            return


def settle(play: Play) -> None:
    _run_steps(play)
    judge_open_goals(play)


@check.register
def _check_end(command: EndTurn, battle: Battle, seat: Seat) -> None:
    own_turn(battle, seat, command.unit)


@perform.register
def _end(command: EndTurn, play: Play) -> None:
    # Ending a turn leaves its own throws open to a re-roll, but not those of the turn before.
    if play.battle.turn and not play.battle.turn.begun:
        play.acted(command.unit)
    play.push(CloseTurn(command.unit))


@check.register
def _check_go_first(command: GoFirst, battle: Battle, seat: Seat) -> None:
    unit, acting = find_in_play(battle, command.unit), free_to_act(battle)
    insist(seat.runs(unit.key, acting.key if acting else ""), Code.WRONG_SEAT)
    insist(battle.turn and not battle.turn.begun and unit in battle.to_act[1:], Code.NOT_NOW)
    insist(acting and precedence(acting) == precedence(unit), Code.NOT_NOW)


@perform.register
def _go_first(command: GoFirst, play: Play) -> None:
    battle = play.battle
    order = [key for key in battle.order if key != command.unit]
    order.insert(order.index(battle.to_act[0].key), command.unit)
    battle.order, battle.thrown = tuple(order), ()
    play.tell(Kind.WENT_FIRST, command.unit)
    if battle.turn:
        _postpone_turn(play, battle.turn)
    _open_turn(play)


@lists_candidates
def _candidates(battle: Battle) -> Iterator[EndTurn | GoFirst]:
    if unit := free_to_act(battle):
        yield EndTurn(unit.key)
        yield from (GoFirst(other.key) for other in battle.to_act[1:] if other.initiative == unit.initiative)
