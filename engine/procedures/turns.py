"""Opening and closing a turn, and which of several tied units takes it."""

from collections.abc import Iterator
from itertools import takewhile

from engine.core.dispatch import check, find_in_play, lists_candidates, own_turn, perform
from engine.core.hooks import CALLED_UP, TURN_BEGAN, TURN_ENDED, Query
from engine.core.play import Play
from engine.core.steps import Pause, Step, open_prompt
from engine.core.values import modifiers
from engine.data.attached import Moment
from engine.data.battle import Battle, Turn
from engine.data.commands import EndAfterwards, EndTurn, GoFirst, Seat
from engine.data.events import Kind
from engine.data.numbers import total
from engine.data.prompts import Instruction, Throw
from engine.data.refusals import Code, insist
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.procedures.engagement import precedence


class CloseTurn(Step, frozen=True, tag="close_turn"):
    pause = Pause.BETWEEN_DEEDS
    ends_the_turn = True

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
                open_next_turn(play)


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


def open_next_turn(play: Play) -> None:
    _open_turn(play, _keenest(play.battle))


def _postpone_turn(play: Play, turn: Turn) -> None:
    if play.unit(turn.unit).nerve is None:
        play.change(turn.unit, nerve=turn.nerve)
    for key, held in turn.lapsed:
        play.attach(key, held)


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
def _check_end_afterwards(command: EndAfterwards, battle: Battle, seat: Seat) -> None:
    insist(seat.runs(command.unit), Code.WRONG_SEAT)
    insist(battle.turn_of(find_in_play(battle, command.unit)), Code.NOT_ITS_TURN)
    strike = throw.strike if isinstance(throw := open_prompt(battle), Throw) else None
    insist(strike and strike.attacker == command.unit and not strike.reaction, Code.NOT_NOW)
    insist(not any(isinstance(step, Step) and step.ends_the_turn for step in battle.stack), Code.NOT_NOW)


@perform.register
def _end_afterwards(command: EndAfterwards, play: Play) -> None:
    play.battle.stack = (CloseTurn(command.unit), *play.battle.stack)


def _yet_to_begin(battle: Battle) -> Unit | None:
    """The acting unit, while it has done nothing and only its own first instruction may be open."""
    waits = not battle.stack or (len(battle.stack) == 1 and isinstance(open_prompt(battle), Instruction))
    return battle.acting if waits and battle.turn and not battle.turn.begun else None


def take_back_the_turn(play: Play) -> bool:
    """Closes a turn in which nothing has been done, as if it had never opened. False if there is none."""
    battle = play.battle
    if not (battle.turn and _yet_to_begin(battle)):
        return False
    _postpone_turn(play, battle.turn)
    battle.stack, battle.turn = (), None
    return True


def resume_turn(play: Play, turn: Turn) -> None:
    """Reopens the turn of the last unit to act, if the next has done nothing yet."""
    if play.battle.done[-1:] == (turn.unit,) and take_back_the_turn(play):
        play.battle.done, play.battle.turn = play.battle.done[:-1], turn


@check.register
def _check_go_first(command: GoFirst, battle: Battle, seat: Seat) -> None:
    unit, acting = find_in_play(battle, command.unit), _yet_to_begin(battle)
    insist(seat.runs(unit.key, acting.key if acting else ""), Code.WRONG_SEAT)
    insist(unit in battle.to_act[1:], Code.NOT_NOW)
    insist(acting and precedence(acting) == precedence(unit), Code.NOT_NOW)


@perform.register
def _go_first(command: GoFirst, play: Play) -> None:
    battle = play.battle
    battle.stack = ()
    play.close_rerolls()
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
