"""Answering the open prompt."""

from collections.abc import Iterator

from engine.core.dispatch import check, lists_candidates, perform
from engine.core.play import Play
from engine.core.steps import Declared, Step, open_prompt, top
from engine.data.battle import Battle
from engine.data.commands import (
    Answer,
    CallOff,
    Choose,
    Faces,
    GiveOrders,
    Measure,
    Plain,
    Result,
    Seat,
    ServerRoll,
)
from engine.data.events import Kind
from engine.data.prompts import Initiative, Instruction, Orders, Pick, Prompt, Question, Throw
from engine.data.refusals import Code, Objection, Refusal, insist
from engine.procedures.allocation import models_apart
from engine.procedures.attack_rolls import roll_asked
from engine.procedures.numbers import check_answers
from engine.procedures.volley import break_off


def _asked(battle: Battle, seat: Seat) -> Prompt:
    insist(not battle.ending, Code.BATTLE_OVER)
    prompt = open_prompt(battle)
    if prompt is None:
        raise Refusal(Code.NOT_ASKED)
    insist(seat.runs(*prompt.seats), Code.WRONG_SEAT)
    return prompt


def _declared(battle: Battle, seat: Seat) -> tuple[Declared, Throw]:
    prompt, step = _asked(battle, seat), top(battle)
    if not (isinstance(step, Declared) and isinstance(prompt, Throw)):
        raise Refusal(Code.NOT_NOW)
    return step, prompt


def _check_whose(prompt: Initiative, seat: Seat, unit: str) -> None:
    insist(unit in prompt.seats, Code.NOT_ASKED)
    insist(seat.runs(unit), Code.WRONG_SEAT)


@check.register
def _check_faces(command: Faces, battle: Battle, seat: Seat) -> None:
    match _asked(battle, seat):
        case Initiative() as prompt:
            _check_whose(prompt, seat, command.unit)
            count, sides = 1, 6
        case Throw(count=count, sides=sides):
            insist(not command.unit, Code.NOT_ASKED)
        case _:
            raise Refusal(Code.NOT_ASKED)
    insist(len(command.faces) == count and all(1 <= face <= sides for face in command.faces), Code.BAD_FACES)


def rollable(command: ServerRoll, battle: Battle, seat: Seat) -> Throw | Initiative:
    prompt = _asked(battle, seat)
    if command.unit and isinstance(prompt, Initiative):
        _check_whose(prompt, seat, command.unit)
    elif command.unit or not isinstance(prompt, Throw | Initiative):
        raise Refusal(Code.NOT_ASKED)
    return prompt


@check.register
def _check_server_roll(command: ServerRoll, battle: Battle, seat: Seat) -> None:
    rollable(command, battle, seat)


@check.register
def _check_result(command: Result, battle: Battle, seat: Seat) -> Objection | None:
    prompt = _asked(battle, seat)
    if not (isinstance(prompt, Throw) and prompt.takes_result):
        raise Refusal(Code.NOT_ASKED)
    insist(command.success or not prompt.has_hit, Code.NOT_NOW)
    # Damage above the target's PF is trimmed, not refused: a refusal would give away a hidden value.
    most = len(battle.units[prompt.strike.target].living_models) if prompt.strike else 0
    insist(0 <= command.slain <= most and (command.damage or 0) >= 0, Code.BAD_VALUE)
    harms = command.damage or command.slain or command.apart
    insist((command.success and prompt.strike) or not harms, Code.BAD_VALUE)
    apart = models_apart(battle, battle.units[prompt.strike.target]) if prompt.strike else []
    insist(all(model - 1 in apart and lost >= 0 for model, lost in command.apart), Code.BAD_VALUE)
    if (strike := prompt.strike) and command.apart:
        seen = battle.shows(seat, strike.attacker) and battle.shows(seat, strike.target)
        if seen and not roll_asked(battle, strike).can_deal(battle, command):
            return Objection(Code.TOO_MUCH_HARM)
    return None


@check.register
def _check_answer(command: Answer, battle: Battle, seat: Seat) -> None:
    prompt = _asked(battle, seat)
    if not isinstance(prompt, Question):
        raise Refusal(Code.NOT_ASKED)
    insist(0 <= command.value <= prompt.high, Code.BAD_VALUE)


@check.register
def _check_choose(command: Choose, battle: Battle, seat: Seat) -> None:
    prompt = _asked(battle, seat)
    if not isinstance(prompt, Pick | Instruction):
        raise Refusal(Code.NOT_ASKED)
    chosen = set(command.units)
    insist(chosen <= set(prompt.among) and len(chosen) == len(command.units), Code.BAD_TARGET)
    if isinstance(prompt, Instruction):
        insist(len(chosen) <= 1, Code.BAD_TARGET)
    else:
        insist(prompt.many or len(chosen) == 1, Code.BAD_TARGET)


@check.register
def _check_orders(command: GiveOrders, battle: Battle, seat: Seat) -> None:
    prompt = _asked(battle, seat)
    if not isinstance(prompt, Orders):
        raise Refusal(Code.NOT_ASKED)
    units = [order.unit for order in command.orders]
    insist(len(set(units)) == len(units), Code.BAD_VALUE)
    insist(set(units) <= {order.unit for order in prompt.standing}, Code.UNKNOWN)
    for order in command.orders:
        insist(not order.toward or (order.toward in prompt.destinations and not order.cover), Code.BAD_TARGET)


@perform.register
def _reply(command: Faces | Result | Answer | Choose | GiveOrders, play: Play) -> None:
    if step := top(play.battle):
        play.pop()
        if not step.follows:
            play.close_rerolls()
        step.answer(play, command)


@check.register
def _check_measure(command: Measure, battle: Battle, seat: Seat) -> None:
    step, throw = _declared(battle, seat)
    if command.weapon:
        known = battle.shows(seat, throw.strike.attacker if throw.strike else throw.unit)
        insist(known and command.weapon in step.weapons(battle), Code.UNKNOWN)
    check_answers(throw.facts, command.facts)


@perform.register
def _measure(command: Measure, play: Play) -> None:
    if isinstance(step := top(play.battle), Declared):
        unit = step.prompt(play.battle).unit
        play.pop()
        play.push(step.measured(play, command))
        for key, value in command.facts.items():
            name, _, target = key.partition(":")
            play.tell(Kind.MEASURED, unit, target, rule=name, amount=value)


@check.register
def _check_call_off(_command: CallOff, battle: Battle, seat: Seat) -> None:
    # The master may set a suggestion aside, and play the turn by hand.
    if not (seat.master and isinstance(open_prompt(battle), Instruction)):
        _declared(battle, seat)


@perform.register
def _call_off(_command: CallOff, play: Play) -> None:
    step = top(play.battle)
    play.pop()
    if isinstance(step, Declared):
        unit = step.prompt(play.before).unit
        if play.battle.stack and isinstance(following := play.battle.stack[-1], Step):
            play.pop()
            play.push(following.after_a_call_off(unit))
        step.call_off(play)
        break_off(play, unit)


@lists_candidates
def _candidates(battle: Battle) -> Iterator[Plain]:
    match open_prompt(battle):
        case Initiative():
            yield ServerRoll()
        case Throw(takes_result=takes_result, strike=strike, has_hit=has_hit):
            yield ServerRoll()
            if takes_result and not has_hit:
                yield Result(success=False)
            if takes_result:
                yield Result(success=True, damage=0 if strike else None)
        case Question(high=high):
            yield from map(Answer, range(high + 1))
        case Pick(among=among, many=many):
            yield from (Choose((key,)) for key in among)
            if many:
                yield Choose()
        case Instruction(among=among):
            yield from (Choose((key,)) for key in among)
            yield Choose()
            yield CallOff()
        case Orders():
            yield GiveOrders()
    if isinstance(step := top(battle), Declared):
        yield CallOff()
        yield from (Measure(weapon=key) for key in step.weapons(battle))
