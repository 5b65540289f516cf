"""Fitting a mission to the table before its battle starts."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from msgspec.structs import replace

from engine.data.goals import LAST_ROUND, Goal, GoalKind, Task
from engine.data.scenes import (
    ABOUT_A_GOAL,
    ABOUT_AN_ENEMY,
    AddGoal,
    Ambush,
    Bring,
    Deed,
    PlayNamed,
    Scene,
    Transform,
    When,
)
from engine.data.setup import Setup, Wave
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


def scaled_scenes(scenes: tuple[Scene, ...], written_for: int, party: int) -> tuple[Scene, ...]:
    def fit(deed: Deed) -> Deed:
        if not isinstance(deed, Bring):
            return deed
        return replace(deed, count=min(MOST_ENEMIES, scaled_count(deed.count, written_for, party)))

    return tuple(replace(scene, deeds=tuple(map(fit, scene.deeds))) for scene in scenes)


def is_quarry(task: Task, profile: Sheet) -> bool:
    return task.profile in ("", profile.key) and is_among(task.keyword, ("", *profile.keywords))


def brought_by(scenes: Iterable[Scene]) -> Iterator[tuple[str, int]]:
    """The profiles that scenes put on the table, each with its number of units."""
    for deed in (deed for scene in scenes for deed in scene.deeds):
        if isinstance(deed, Bring):
            yield deed.profile, deed.count
        elif isinstance(deed, Transform):
            yield deed.into, 1
        elif isinstance(deed, PlayNamed) and deed.profile:
            yield deed.profile, 1


def _last_round(task: Task, setup: Setup) -> int:
    return min(task.deadline or LAST_ROUND, setup.house_rules.round_limit)


def _quarry(task: Task, setup: Setup) -> int:
    last_round = _last_round(task, setup)
    wanted = {profile.key for profile in setup.profiles if is_quarry(task, profile)}
    waves = sum(wave.count for wave in setup.waves if wave.profile in wanted and wave.round <= last_round)
    return waves or sum(count for profile, count in brought_by(setup.scenes) if profile in wanted)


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


class LooseEnd(StrEnum):
    """What a scene names that its battle lacks."""

    ENEMY = "enemy"
    LURKER = "lurker"
    OBJECTIVE = "objective"
    CRATE = "crate"
    GOAL = "goal"
    SCENE = "scene"


def _loose_ends_of(scene: Scene, setup: Setup) -> Iterator[LooseEnd]:
    cue, deeds = scene.cue, [deed for one in setup.scenes for deed in one.deeds]
    fielded = {wave.profile for wave in setup.waves} | {
        profile for profile, _count in brought_by(setup.scenes)
    }
    lurkers = {wave.profile for wave in setup.waves if wave.lurking}
    goals = {goal.key for goal in setup.goals} | {
        deed.goal.key for deed in deeds if isinstance(deed, AddGoal)
    }
    brought = {profile for profile, _count in brought_by([scene])}
    named = {deed.profile for deed in scene.deeds if isinstance(deed, Transform)}
    named |= {cue.subject} if cue.when in ABOUT_AN_ENEMY else set()
    ambushers = [deed.profile for deed in scene.deeds if isinstance(deed, Ambush)]
    lacks = {
        LooseEnd.ENEMY: named - fielded or brought - {sheet.key for sheet in setup.profiles},
        LooseEnd.LURKER: any(profile not in lurkers if profile else not lurkers for profile in ambushers),
        LooseEnd.OBJECTIVE: cue.when == When.ACTIVATED and max(1, cue.number) > setup.objectives,
        LooseEnd.CRATE: cue.when == When.OPENED and max(1, cue.number) > setup.crates,
        LooseEnd.GOAL: cue.when in ABOUT_A_GOAL and cue.subject not in {"", *goals},
        LooseEnd.SCENE: cue.when == When.AFTER
        and cue.subject not in {one.key for one in setup.scenes if one != scene},
    }
    return (what for what, lacking in lacks.items() if lacking)


def loose_ends(setup: Setup) -> Iterator[tuple[Scene, LooseEnd]]:
    return ((scene, what) for scene in setup.scenes for what in _loose_ends_of(scene, setup))
