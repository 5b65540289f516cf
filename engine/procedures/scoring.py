"""Goals judge themselves from the state, so undo and a re-roll that goes back need no bookkeeping."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.modules import Replaceable
from engine.core.play import Play
from engine.data.base import Side
from engine.data.battle import Battle, Ending
from engine.data.events import Kind
from engine.data.goals import Goal, GoalKind
from engine.data.setup import Marker
from engine.procedures.cues import a_scene_is_pending
from engine.procedures.progress import holds, progress


class Victory(NamedTuple):
    """Another way to name the winner.

    `ends` may stop the battle early, `points` gives those of the squad and the enemy, and `award` settles
    the primary goal once the battle is over. `ground` gives the objectives that score for whoever holds them.
    """

    ends: Callable[[Battle], Ending | None]
    points: Callable[[Battle], tuple[int, int]]
    award: Callable[[Play], None]
    ground: Callable[[Battle], list[Marker]]


VICTORY = Replaceable[Victory]()


def change_goal(play: Play, goal: Goal) -> None:
    play.battle.goals = tuple(goal if one.key == goal.key else one for one in play.battle.goals)


def add_to_tally(play: Play, counts: Callable[[Goal], bool]) -> None:
    for goal in filter(counts, play.battle.goals):
        change_goal(play, replace(goal, tally=goal.tally + 1))


def _in_time(goal: Goal, round_: int) -> bool:
    return not goal.task.deadline or round_ <= goal.task.deadline


def _unopposed(battle: Battle) -> bool:
    return not (battle.waves or battle.forces(Side.ENEMY))


def _verdict(battle: Battle, goal: Goal, rounds_over: int) -> bool | None:
    """None while it can still go either way."""
    now, kind = progress(battle, goal, rounds_over), goal.task.kind
    time_is_up = battle.ending is not None or not _in_time(goal, rounds_over + 1)
    if kind == GoalKind.MASTER:
        return None if _in_time(goal, rounds_over + 1) else False
    if now.hopeless:
        return False
    if kind == GoalKind.LOSE_NOBODY:
        return time_is_up or None
    if now.have >= now.need and _in_time(goal, battle.round):
        return True
    if time_is_up:
        return kind == GoalKind.SURVIVE and _unopposed(battle)
    return None


def _judge(play: Play, goal: Goal, rounds_over: int) -> None:
    if goal.ruled:
        return
    verdict = _verdict(play.battle, goal, rounds_over)
    done, failed = verdict is True, verdict is False
    if (done, failed) == (goal.done, goal.failed):
        return
    change_goal(play, replace(goal, done=done, failed=failed))
    if verdict is True:
        play.tell(Kind.SCORED, label=goal.name, amount=goal.points, success=True)
    else:
        play.tell(Kind.GOAL_FAILED if verdict is False else Kind.GOAL_REOPENED, label=goal.name)


def judge_open_goals(play: Play, *, round_is_over: bool = False) -> None:
    for goal in play.battle.goals:
        if goal.open:
            _judge(play, goal, play.battle.round if round_is_over else play.battle.rounds_over)


def all_settled(battle: Battle) -> bool:
    """Whether no goal is still open. "Lose nobody" does not count, since it lasts as long as the battle."""
    deciding = [g for g in battle.goals if g.task.kind != GoalKind.LOSE_NOBODY or g.task.deadline]
    return bool(deciding) and not any(goal.open for goal in deciding)


def early_ending(battle: Battle) -> Ending | None:
    if victory := VICTORY.in_use(battle):
        return victory.ends(battle)
    return Ending.DECIDED if battle.skirmish and all_settled(battle) else None


def judge_the_battle(play: Play) -> None:
    judge_open_goals(play)
    if play.battle.ending and (victory := VICTORY.in_use(play.battle)):
        victory.award(play)


def score_the_round(play: Play) -> None:
    battle = play.battle
    for goal in battle.goals:
        if goal.task.kind == GoalKind.HOLD and goal.open and holds(battle, goal.task):
            change_goal(play, replace(goal, tally=goal.tally + 1))
            play.tell(Kind.HELD_GROUND, label=goal.name)
    judge_open_goals(play, round_is_over=True)


@contextmanager
def correcting(play: Play) -> Iterator[None]:
    """Wraps a correction, so that a goal settled by the old value is judged afresh, until its deadline."""

    def state_of(goal: Goal) -> object:
        battle = play.battle
        return progress(battle, goal, battle.rounds_over), _in_time(goal, battle.round)

    before = [state_of(goal) for goal in play.battle.goals]
    yield
    waiting = a_scene_is_pending(play.battle)
    for goal, was in zip(play.battle.goals, before, strict=True):
        if state_of(goal) != was and _in_time(goal, play.battle.round) and not (waiting and goal.open):
            _judge(play, goal, play.battle.rounds_over)
