"""Fitting a mission to the table before its battle starts."""

from enum import StrEnum

from msgspec.structs import replace

from engine.data.goals import LAST_ROUND, GoalKind, Task
from engine.data.setup import Goal, Setup, Wave
from engine.data.sheet import Sheet
from engine.data.stats import MOST_CHARACTERS, MOST_UNITS
from engine.keywords import is_among

MOST_ENEMIES = MOST_UNITS - MOST_CHARACTERS


class Lack(StrEnum):
    OBJECTIVES = "objectives"
    CRATES = "crates"
    ENEMIES = "enemies"
    ALLIES = "allies"
    CHARACTERS = "characters"
    TIME = "time"


def scaled_count(count: int, written_for: int, party: int) -> int:
    """A row's units for this party: in proportion, with halves rounded up.

    A lone unit stays one (GOAL-13).
    """
    if not written_for or count == 1:
        return count
    return max(1, (2 * count * party + written_for) // (2 * written_for))


def scaled(
    waves: tuple[Wave, ...], written_for: int, party: int, room: int = MOST_ENEMIES
) -> tuple[Wave, ...]:
    """The waves for this party. What does not fit in `room` comes off the largest rows."""
    counts = [scaled_count(wave.count, written_for, party) for wave in waves]
    while sum(counts) > max(room, len(counts)):
        counts[counts.index(max(counts))] -= 1
    return tuple(replace(wave, count=count) for wave, count in zip(waves, counts, strict=True))


def is_quarry(task: Task, profile: Sheet) -> bool:
    return task.profile in ("", profile.key) and is_among(task.keyword, ("", *profile.keywords))


def _last_round(task: Task, setup: Setup) -> int:
    return min(task.deadline or LAST_ROUND, setup.house_rules.round_limit)


def _quarry(task: Task, setup: Setup) -> int:
    last_round = _last_round(task, setup)
    wanted = {profile.key for profile in setup.profiles if is_quarry(task, profile)}
    return sum(wave.count for wave in setup.waves if wave.profile in wanted and wave.round <= last_round)


def fitted(goal: Goal, setup: Setup) -> Goal:
    """The goal, asking for no more kills than scaling has left enemies."""
    task = goal.task
    if task.kind != GoalKind.KILL or not 0 < (there_are := _quarry(task, setup)) < task.count:
        return goal
    return replace(goal, task=replace(task, count=there_are), written=task.count)


def lack(task: Task, setup: Setup, party: int = MOST_CHARACTERS) -> Lack | None:
    """Why no squad of that size could do the task in this set-up."""
    kind, least = task.kind, max(task.count, 1)
    at_objectives = kind in (GoalKind.ACTIVATE, GoalKind.HOLD)
    objectives = task.objective or (least if at_objectives else kind in (GoalKind.CARRY, GoalKind.ESCORT))
    lacks = {
        Lack.OBJECTIVES: objectives > setup.objectives,
        Lack.CRATES: kind == GoalKind.OPEN and least > setup.crates,
        Lack.ENEMIES: kind == GoalKind.KILL and least > _quarry(task, setup),
        Lack.ALLIES: kind == GoalKind.ESCORT and least > len(setup.allies),
        Lack.CHARACTERS: kind in (GoalKind.SURVIVE, GoalKind.LEAVE) and least > party,
        Lack.TIME: task.rounds > _last_round(task, setup),
    }
    return next((what for what, lacking in lacks.items() if lacking), None)
