"""A plain player for any unit, with no board: distances are left to chance. It plays the demo."""

from collections.abc import Sequence
from typing import TypeVar

from engine import game
from engine.core.hooks import RULES, Family
from engine.core.steps import open_prompt
from engine.data.abilities import ABILITY, OWN_CLASS
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import (
    MASTER,
    Answer,
    Attack,
    Charge,
    Choose,
    Command,
    EndBattle,
    EndTurn,
    GiveOrders,
    PlayCard,
    Score,
    ServerRoll,
    Use,
)
from engine.data.prompts import GAP, Instruction, Orders, Pick, Prompt, Question, Topic
from engine.driver import Die
from engine.rules.actions import INTERACT, RELOAD
from engine.rules.classes import HEAL
from engine.rules.errands import BRING_TO_SAFETY, DELIVER

T = TypeVar("T")

LAST_ROUND = 8


def _any(die: Die, among: Sequence[T]) -> T:
    return among[die(len(among)) - 1]


def _reply(prompt: Prompt, die: Die) -> Command:
    match prompt:
        case Question(topic=Topic.AMMUNITION):
            return Answer(1)
        case Question():
            return Answer(prompt.likely)
        case Pick(many=True):
            return Choose(tuple(key for key in prompt.among if die(3) == 1))
        case Pick():
            return Choose((_any(die, prompt.among),))
        case Instruction():
            return Choose((_any(die, prompt.among),) if prompt.among and die(3) > 1 else ())
        case Orders():
            return GiveOrders()
    return ServerRoll()


def _wind_up(battle: Battle, die: Die) -> Command:
    beaten = not battle.forces(Side.ENEMY)
    won = beaten or sum(unit.alive for unit in battle.party) * 2 > len(battle.party)
    for goal in battle.goals:
        if won and goal.open and (goal.primary or die(2) == 1):
            return Score(goal.key, done=True)
    return EndBattle()


def _worth_it(battle: Battle, use: Use, die: Die) -> bool:
    unit = battle.units[use.unit]
    if use.rule == RELOAD:
        return unit.weapon(use.weapon).shots >= 2
    if use.rule == INTERACT:
        return bool(use.target) and unit.character and die(8) == 1
    return use.rule in (ABILITY, OWN_CLASS, HEAL, DELIVER, BRING_TO_SAFETY) or (
        RULES[use.rule].family == Family.TACTIC and die(12) == 1
    )


def next_command(battle: Battle, die: Die) -> Command:
    if prompt := open_prompt(battle):
        return _reply(prompt, die)
    assert battle.turn is not None
    enemies_left = battle.waves or battle.forces(Side.ENEMY)
    if battle.round > LAST_ROUND or not enemies_left:
        return _wind_up(battle, die)
    legal = [option.command for option in game.options(battle, MASTER) if not option.adds_nothing]
    if uses := [use for use in legal if isinstance(use, Use) and _worth_it(battle, use, die)]:
        return _any(die, uses)
    cards = [card for card in legal if isinstance(card, PlayCard) and not battle.stand_in]
    if cards and die(20) == 1:
        return _any(die, cards)
    if attacks := [attack for attack in legal if isinstance(attack, Attack)]:
        return _any(die, attacks)
    if (charges := [charge for charge in legal if isinstance(charge, Charge)]) and die(2) == 1:
        charge = _any(die, charges)
        return Charge(charge.unit, charge.target, {GAP: die(6)})
    return EndTurn(battle.turn.unit)
