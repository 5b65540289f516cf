"""Rounds, and the loop that runs steps until somebody has to answer or act."""

from operator import attrgetter

from engine.core.hooks import (
    AT_REST,
    BATTLE_BEGAN,
    INITIATIVE_SETTLED,
    ROUND_BEGAN,
    ROUND_ENDED,
    ROUND_OPENED,
)
from engine.core.play import Play
from engine.core.steps import Pause, Step
from engine.data.attached import Moment
from engine.data.battle import Battle, Ending
from engine.data.events import Kind
from engine.procedures.arrivals import bring_waves
from engine.procedures.cues import a_scene_is_pending
from engine.procedures.initiative import TURN_ORDER, call_for_initiative
from engine.procedures.powers import CardStrikes
from engine.procedures.progress import grounds
from engine.procedures.scoring import early_ending, judge_the_battle, score_the_round
from engine.procedures.turns import CloseTurn, open_next_turn


def _round_is_unplayed(battle: Battle) -> bool:
    """A round opens by itself as the last one closes, and counts only once somebody acts or is hurt in it."""
    begun = battle.done or (battle.turn and battle.turn.begun)
    return battle.round > 1 and not begun and battle.hurt_in_round != battle.round


def end_battle(play: Play, ending: Ending) -> None:
    if _round_is_unplayed(play.battle):
        play.battle.round -= 1
        play.battle.ended_between_rounds = True
    _close(play, ending)


def _close(play: Play, ending: Ending) -> None:
    battle = play.battle
    battle.ending, battle.turn, battle.stack, battle.openings = ending, None, (), ()
    judge_the_battle(play)
    play.tell(Kind.BATTLE_ENDED, rule=ending.value)


class BeginRound(Step, frozen=True, tag="begin_round"):
    pause = Pause.ROUND_ENDS

    scored: bool = False

    def run(self, play: Play) -> None:
        battle = play.battle
        if battle.round and not self.scored:
            score_the_round(play)
            if battle.script:
                # A goal that has just been settled may set off a scene.
                play.push(BeginRound(scored=True))
                return
        if battle.round:
            last = battle.round >= battle.house_rules.round_limit
            if ending := Ending.ROUND_LIMIT if last else early_ending(battle):
                battle.ended_between_rounds = True
                _close(play, ending)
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
        play.push(*(CardStrikes(running) for running in battle.cards.running if running.due(battle.round)))


class CallForInitiative(Step, frozen=True, tag="call_for_initiative"):
    pause = Pause.ROUND_BEGINS

    def run(self, play: Play) -> None:
        play.push(InitiativeSettled())
        if order := TURN_ORDER.in_use(play.battle):
            play.push(order.opening)
        else:
            call_for_initiative(play)


class InitiativeSettled(Step, frozen=True, tag="initiative_settled"):
    def run(self, play: Play) -> None:
        INITIATIVE_SETTLED.fire(play)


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


def _rules_step_in(play: Play) -> bool:
    """Gives rules their say, and returns whether one of them did something."""
    stack, told = play.battle.stack, len(play.events)
    AT_REST.fire(play)
    return play.battle.stack is not stack or len(play.events) > told


def _last_step(battle: Battle) -> bool:
    """Whether a step must run before the battle ends. If so, it is put on top."""
    battle.stack = tuple(sorted(battle.stack, key=attrgetter("before_the_end")))
    return any(map(attrgetter("before_the_end"), battle.stack))


def _run_steps(play: Play) -> None:
    battle = play.battle
    while not battle.ending:
        if not (_party_fights_on(battle) or _last_step(battle)):
            if not _rules_step_in(play):
                alive = any(unit.alive for unit in battle.party)
                end_battle(play, Ending.LEFT if alive else Ending.WIPED_OUT)
        elif battle.stack:
            step = battle.stack[-1]
            assert isinstance(step, Step)
            if battle.script and step.pause and _rules_step_in(play):
                continue
            if step.waits(battle):
                return
            play.pop()
            step.run(play)
        elif _rules_step_in(play):
            continue
        elif battle.turn is None and battle.to_act:
            open_next_turn(play)
        elif battle.turn is None:
            _after_the_last_turn(play)
        elif not battle.units[battle.turn.unit].in_play:
            play.push(CloseTurn(battle.turn.unit))
        else:
            return


def settle(play: Play) -> None:
    """Plays on until somebody has to answer or act, and then judges the goals and any early ending."""
    battle = play.battle
    while True:
        _run_steps(play)
        if battle.ending or (grounds(battle) != grounds(play.before) and not a_scene_is_pending(battle)):
            judge_the_battle(play)
        if battle.ending:
            return
        ending = None if TURN_ORDER.in_use(battle) else early_ending(battle)
        if ending and _last_step(battle):
            if isinstance(step := battle.stack[-1], Step) and step.waits(battle):
                return
        elif (battle.stack and not ending) or not _rules_step_in(play):
            break
    if ending:
        end_battle(play, ending)
