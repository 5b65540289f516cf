"""How far each kind of goal has come."""

from typing import NamedTuple

from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.goals import GoalKind, Task
from engine.data.setup import Goal, Marker, MarkerKind
from engine.data.unit import Unit
from engine.planning import is_quarry
from engine.procedures.engagement import holder, objectives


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


def _taken(battle: Battle, task: Task, markers: list[Marker]) -> Progress:
    takers = [battle.units[marker.taken_by] for marker in markers if marker.taken_by]
    return Progress(sum(unit.side == Side.SQUAD for unit in takers), _wanted(task, len(markers)))


def _wanted_profiles(battle: Battle, task: Task) -> set[str]:
    return {profile.key for profile in battle.profiles if is_quarry(task, profile)}


def quarry(battle: Battle, task: Task) -> list[Unit]:
    """The enemies that a goal to kill counts, among those that have arrived."""
    wanted = _wanted_profiles(battle, task)
    return [unit for unit in battle.units.values() if unit.side == Side.ENEMY and unit.profile in wanted]


def _killed(battle: Battle, task: Task) -> Progress:
    wanted, units = _wanted_profiles(battle, task), quarry(battle, task)
    last_round = task.deadline or battle.house_rules.round_limit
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
    return battle.round, battle.goals, battle.markers, battle.waves, battle.profiles, fates


def progress(battle: Battle, goal: Goal, rounds_over: int) -> Progress:
    task = goal.task
    match task.kind:
        case GoalKind.ACTIVATE:
            return _taken(battle, task, _counted(battle, task, MarkerKind.OBJECTIVE))
        case GoalKind.OPEN:
            return _taken(battle, task, _counted(battle, task, MarkerKind.CRATE))
        case GoalKind.HOLD:
            return Progress(goal.tally, max(1, task.rounds))
        case GoalKind.KILL:
            return _killed(battle, task)
        case GoalKind.CARRY:
            return Progress(goal.tally, max(1, task.count))
        case GoalKind.ESCORT:
            return _escorted(battle, goal)
        case GoalKind.LEAVE:
            return _left(battle, goal)
        case GoalKind.SURVIVE:
            return _survived(battle, task, rounds_over)
    return Progress(hopeless=task.kind == GoalKind.LOSE_NOBODY and _lost_somebody(battle, task))
