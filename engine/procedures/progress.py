"""How far each kind of goal has come."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.core.hooks import EXTRA_ACTION, Query
from engine.data.base import Side
from engine.data.battle import Battle, Turn
from engine.data.goals import Goal, GoalKind, Task
from engine.data.setup import Marker, MarkerKind
from engine.data.stats import Action
from engine.data.unit import Unit
from engine.planning import is_quarry
from engine.procedures.engagement import holder, objectives

CARRYING = "carrying"


class Progress(NamedTuple):
    have: int = 0
    need: int = 0
    hopeless: bool = False


def places(battle: Battle, task: Task) -> list[Marker]:
    return [marker for marker in objectives(battle) if task.objective in (0, marker.number)]


def _counted(battle: Battle, task: Task, kind: MarkerKind) -> list[Marker]:
    """A goal that asks for all of them means the secret ones too."""
    markers = (*battle.markers, *battle.secret_markers)
    return [marker for marker in markers if marker.kind == kind and task.objective in (0, marker.number)]


def _wanted(task: Task, there_are: int) -> int:
    return max(1, min(task.count or there_are, there_are))


def holds(battle: Battle, task: Task) -> bool:
    holders = [holder(battle, marker) for marker in _counted(battle, task, MarkerKind.OBJECTIVE)]
    held = sum(unit is not None and unit.side == Side.SQUAD for unit in holders)
    return held >= _wanted(task, len(holders))


def _last_round(battle: Battle, task: Task) -> int:
    limit = battle.house_rules.round_limit
    return min(task.deadline or limit, limit)


def _held(battle: Battle, goal: Goal, rounds_over: int) -> Progress:
    need, rounds_left = max(1, goal.task.rounds), max(0, _last_round(battle, goal.task) - rounds_over)
    return Progress(goal.tally, need, goal.tally + rounds_left < need)


def _too_late_for(actions: int, action: Action, battle: Battle, task: Task, rounds_over: int) -> bool:
    """Only in a skirmish, where the leader runs every errand and nobody can come to help."""
    if not battle.skirmish:
        return False
    most = 0
    for unit in battle.party:
        has_acted = rounds_over < battle.round and unit.key in battle.done
        turns = max(0, _last_round(battle, task) - rounds_over - has_acted)
        afresh = Query(replace(battle, turn=Turn(unit.key)), unit)
        most += turns * (1 + len(EXTRA_ACTION.collect(action, afresh, afresh.rules)))
    return most < actions


def _taken(battle: Battle, task: Task, kind: MarkerKind, rounds_over: int) -> Progress:
    markers = _counted(battle, task, kind)
    takers = [battle.units[marker.taken_by] for marker in markers if marker.taken_by]
    have, need = sum(unit.side == Side.SQUAD for unit in takers), _wanted(task, len(markers))
    return Progress(have, need, _too_late_for(need - have, Action.INTERACT, battle, task, rounds_over))


def _delivered(battle: Battle, goal: Goal, rounds_over: int) -> Progress:
    need = max(1, goal.task.count)
    actions = 2 * (need - goal.tally) - sum(unit.has(CARRYING) for unit in battle.party)
    return Progress(goal.tally, need, _too_late_for(actions, Action.CARRY, battle, goal.task, rounds_over))


def _wanted_profiles(battle: Battle, task: Task) -> set[str]:
    return {profile.key for profile in battle.profiles if is_quarry(task, profile)}


def quarry(battle: Battle, task: Task) -> list[Unit]:
    """The enemies that a goal to kill counts, among those that have arrived."""
    wanted = _wanted_profiles(battle, task)
    enemies = (unit for unit in battle.units.values() if unit.side == Side.ENEMY)
    return [unit for unit in enemies if unit.profile in wanted or not wanted.isdisjoint(unit.was)]


def _killed(battle: Battle, task: Task) -> Progress:
    wanted, units = _wanted_profiles(battle, task), quarry(battle, task)
    last_round = _last_round(battle, task)
    to_come = sum(wave.count for wave in battle.waves if wave.profile in wanted and wave.round <= last_round)
    return Progress(sum(not unit.alive for unit in units), task.count or max(1, len(units) + to_come))


def _escorted(battle: Battle, goal: Goal) -> Progress:
    allies = [unit for unit in battle.units.values() if unit.side == Side.SQUAD and not unit.character]
    need = _wanted(goal.task, len(allies))
    return Progress(goal.tally, need, goal.tally + sum(unit.in_battle for unit in allies) < need)


def _left(battle: Battle, goal: Goal) -> Progress:
    party = battle.party
    need = _wanted(goal.task, len(party) if goal.task.count else sum(unit.alive for unit in party))
    return Progress(goal.tally, need, goal.tally + sum(unit.in_battle for unit in party) < need)


def _survived(battle: Battle, task: Task, rounds_over: int) -> Progress:
    rounds = max(1, task.rounds)
    survivors = sum(unit.alive or unit.died_in_round > rounds for unit in battle.party)
    needed = min(max(1, task.count), len(battle.party))
    return Progress(max(0, min(rounds_over, rounds)), rounds, survivors < needed)


def _lost_somebody(battle: Battle, task: Task) -> bool:
    return any(0 < unit.died_in_round <= (task.deadline or unit.died_in_round) for unit in battle.party)


def grounds(battle: Battle) -> object:
    """All that goals are judged on. While it stays the same, so do their verdicts."""
    fates = [(unit.died_in_round, unit.left_in_round) for unit in battle.units.values()]
    acted = battle.done if battle.skirmish else ()
    return battle.round, acted, battle.goals, battle.markers, battle.waves, battle.profiles, fates


def progress(battle: Battle, goal: Goal, rounds_over: int) -> Progress:
    task = goal.task
    match task.kind:
        case GoalKind.ACTIVATE:
            return _taken(battle, task, MarkerKind.OBJECTIVE, rounds_over)
        case GoalKind.OPEN:
            return _taken(battle, task, MarkerKind.CRATE, rounds_over)
        case GoalKind.HOLD:
            return _held(battle, goal, rounds_over)
        case GoalKind.KILL:
            return _killed(battle, task)
        case GoalKind.CARRY:
            return _delivered(battle, goal, rounds_over)
        case GoalKind.ESCORT:
            return _escorted(battle, goal)
        case GoalKind.LEAVE:
            return _left(battle, goal)
        case GoalKind.SURVIVE:
            return _survived(battle, task, rounds_over)
    return Progress(hopeless=task.kind == GoalKind.LOSE_NOBODY and _lost_somebody(battle, task))
