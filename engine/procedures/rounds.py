"""Rounds and turns, and the loop that runs steps until somebody has to answer or act."""

from collections.abc import Iterator
from itertools import takewhile

from engine.core.dispatch import check, find_in_play, lists_candidates, own_turn, perform
from engine.core.hooks import (
    BATTLE_BEGAN,
    CALLED_UP,
    INITIATIVE_SETTLED,
    ROUND_BEGAN,
    ROUND_ENDED,
    ROUND_OPENED,
    TURN_BEGAN,
    TURN_ENDED,
    Query,
)
from engine.core.play import Play
from engine.core.steps import Step, open_prompt
from engine.core.values import modifiers
from engine.data.attached import Moment
from engine.data.battle import Battle, Ending, Turn
from engine.data.commands import EndTurn, GoFirst, Seat
from engine.data.events import Kind
from engine.data.numbers import total
from engine.data.prompts import Instruction
from engine.data.refusals import Code, insist
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.procedures.arrivals import bring_waves
from engine.procedures.card_effects import Strikes
from engine.procedures.engagement import precedence
from engine.procedures.initiative import TURN_ORDER, call_for_initiative
from engine.procedures.progress import grounds
from engine.procedures.scoring import early_ending, judge_the_battle, score_the_round


def end_battle(play: Play, ending: Ending) -> None:
    battle = play.battle
    battle.ending, battle.turn, battle.stack, battle.openings = ending, None, (), ()
    judge_the_battle(play)
    play.tell(Kind.BATTLE_ENDED, rule=ending.value)


class BeginRound(Step, frozen=True, tag="begin_round"):
    def run(self, play: Play) -> None:
        battle = play.battle
        if battle.round:
            score_the_round(play)
            if TURN_ORDER.in_use(battle) and (ending := early_ending(battle)):
                end_battle(play, ending)
                return
        if battle.round >= battle.house_rules.round_limit:
            end_battle(play, Ending.ROUND_LIMIT)
            return
        play.expire(Moment.ROUND_END)
        battle.round += 1
        battle.order = battle.done = ()
        play.tell(Kind.ROUND_BEGAN)
        bring_waves(play)
        play.push(CallForInitiative())
        ROUND_OPENED.fire(play)
        for unit in reversed(battle.on_table):
            ROUND_BEGAN.fire(play, unit.key, battle.round)
        play.push(*(Strikes(running) for running in battle.cards.running if running.due(battle.round)))


class CallForInitiative(Step, frozen=True, tag="call_for_initiative"):
    def run(self, play: Play) -> None:
        play.push(InitiativeSettled())
        if order := TURN_ORDER.in_use(play.battle):
            play.push(order.opening)
        else:
            call_for_initiative(play)


class InitiativeSettled(Step, frozen=True, tag="initiative_settled"):
    def run(self, play: Play) -> None:
        INITIATIVE_SETTLED.fire(play)


class CloseTurn(Step, frozen=True, tag="close_turn"):
    unit: str

    def run(self, play: Play) -> None:
        battle = play.battle
        if battle.turn_of(play.unit(self.unit)):
            play.tell(Kind.TURN_ENDED, self.unit)
            TURN_ENDED.fire(play, self.unit, battle.round)
            play.expire(Moment.TURN_END, self.unit)
            battle.done += (self.unit,)
            battle.turn = None
            if battle.to_act:
                _open_turn(play, _keenest(battle))


def _tied(battle: Battle) -> list[Unit]:
    """The units that could act next, the first in the order first."""
    waiting = battle.to_act
    first = precedence(waiting[0])
    return list(takewhile(lambda unit: precedence(unit) == first, waiting))


def _keenest(battle: Battle) -> Unit:
    if len(tied := _tied(battle)) == 1:
        return tied[0]
    return max(tied, key=lambda unit: total(modifiers(Query(battle, unit), Stat.KEENNESS)))


def _open_turn(play: Play, unit: Unit) -> None:
    battle = play.battle
    if (first := battle.to_act[0].key) != unit.key:
        order = [key for key in battle.order if key != unit.key]
        order.insert(order.index(first), unit.key)
        battle.order = tuple(order)
    if unit.nerve is not None:
        play.change(unit.key, nerve=None)
    battle.turn = Turn(unit.key, lapsed=tuple(play.expire(Moment.TURN_START, unit.key)), nerve=unit.nerve)
    (CALLED_UP if unit.reserve else TURN_BEGAN).fire(play, unit.key, battle.round)


def _postpone_turn(play: Play, turn: Turn) -> None:
    if play.unit(turn.unit).nerve is None:
        play.change(turn.unit, nerve=turn.nerve)
    for key, held in turn.lapsed:
        play.attach(key, held)


def _after_the_last_turn(play: Play) -> None:
    battle = play.battle
    order = TURN_ORDER.in_use(battle) if battle.round else None
    if step := order and order.following(battle):
        play.push(step)
    else:
        play.push(BeginRound())
        (ROUND_ENDED if battle.round else BATTLE_BEGAN).fire(play)


def _party_fights_on(battle: Battle) -> bool:
    """Asked before every step, where `any` measured slower."""
    for unit in battle.units.values():  # noqa: SIM110
        if unit.character and unit.in_battle:
            return True
    return False


def _run_steps(play: Play) -> None:
    battle = play.battle
    while not battle.ending:
        if not _party_fights_on(battle):
            end_battle(play, Ending.LEFT if any(unit.alive for unit in battle.party) else Ending.WIPED_OUT)
        elif battle.stack:
            step = battle.stack[-1]
            assert isinstance(step, Step)
            if step.waits(battle):
                return
            play.pop()
            step.run(play)
        elif battle.turn is None and battle.to_act:
            _open_turn(play, _keenest(battle))
        elif battle.turn is None:
            _after_the_last_turn(play)
        elif not battle.units[battle.turn.unit].in_play:
            play.push(CloseTurn(battle.turn.unit))
        else:
            return


def settle(play: Play) -> None:
    _run_steps(play)
    battle = play.battle
    if battle.ending or grounds(battle) != grounds(play.before):
        judge_the_battle(play)
    if not (battle.ending or TURN_ORDER.in_use(battle)) and (ending := early_ending(battle)):
        end_battle(play, ending)


@check.register
def _check_end(command: EndTurn, battle: Battle, seat: Seat) -> None:
    own_turn(battle, seat, command.unit)


@perform.register
def _end(command: EndTurn, play: Play) -> None:
    # Ending a turn leaves its own throws open to a re-roll, but not those of the turn before.
    if play.battle.turn and not play.battle.turn.begun:
        play.acted(command.unit)
    play.push(CloseTurn(command.unit))


def _yet_to_begin(battle: Battle) -> Unit | None:
    """The acting unit, while it has done nothing and only its own first instruction may be open."""
    waits = not battle.stack or (len(battle.stack) == 1 and isinstance(open_prompt(battle), Instruction))
    return battle.acting if waits and battle.turn and not battle.turn.begun else None


@check.register
def _check_go_first(command: GoFirst, battle: Battle, seat: Seat) -> None:
    unit, acting = find_in_play(battle, command.unit), _yet_to_begin(battle)
    insist(seat.runs(unit.key, acting.key if acting else ""), Code.WRONG_SEAT)
    insist(unit in battle.to_act[1:], Code.NOT_NOW)
    insist(acting and precedence(acting) == precedence(unit), Code.NOT_NOW)


@perform.register
def _go_first(command: GoFirst, play: Play) -> None:
    battle = play.battle
    battle.stack = battle.thrown = ()
    play.tell(Kind.WENT_FIRST, command.unit)
    if battle.turn:
        _postpone_turn(play, battle.turn)
    _open_turn(play, play.unit(command.unit))


@lists_candidates
def _candidates(battle: Battle) -> Iterator[EndTurn | GoFirst]:
    if unit := battle.acting:
        yield EndTurn(unit.key)
        yield from (
            GoFirst(other.key) for other in battle.to_act[1:] if precedence(other) == precedence(unit)
        )
