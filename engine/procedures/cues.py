"""Which scene is due. It is read from the state, so undo and Reroll need nothing of their own."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.hooks import Query
from engine.core.shock import full_wounds, wounds_left
from engine.core.steps import Pause, Step, pause_in
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.scenes import ABOUT_AN_ENEMY, Cue, Scene, Script, When
from engine.data.setup import MarkerKind
from engine.data.unit import Unit

_ROUND_MOMENTS = {When.ROUND_BEGINS: Pause.ROUND_BEGINS, When.ROUND_ENDS: Pause.ROUND_ENDS}
_MARKERS = {When.ACTIVATED: MarkerKind.OBJECTIVE, When.OPENED: MarkerKind.CRATE}
_ABOUT_A_UNIT = {*ABOUT_AN_ENEMY, When.CHARACTER_DIES, *_MARKERS}


class Due(NamedTuple):
    """`unit` is the one that the cue is about, if any."""

    scene: Scene
    unit: str = ""


def _is_down_to(battle: Battle, unit: Unit, wounds: int) -> bool:
    """All its models count together. One that was killed outright has passed every mark on the way."""
    query = Query(battle, unit)
    left = sum(wounds_left(query, model) for model in unit.models if not model.dead)
    full = sum(full_wounds(query, model).value for model in unit.models)
    return left < full and (left <= wounds if wounds else 2 * left <= full)


def _fits(battle: Battle, unit: Unit, cue: Cue) -> bool:
    if unit.side != Side.ENEMY or unit.lurking or not unit.is_or_was(cue.subject):
        return False
    if cue.when == When.WOUNDED:
        return _is_down_to(battle, unit, cue.number)
    return not unit.alive if cue.when == When.DIES else not battle.is_hidden(unit.key)


def _units_behind(battle: Battle, cue: Cue) -> Iterator[str]:
    if cue.when in ABOUT_AN_ENEMY:
        return (unit.key for unit in battle.units.values() if _fits(battle, unit, cue))
    if cue.when == When.CHARACTER_DIES:
        return (unit.key for unit in battle.party if not unit.alive)
    taken = (marker for marker in battle.markers if marker.taken_by and marker.kind == _MARKERS[cue.when])
    takers = (marker.taken_by for marker in taken if cue.number in (0, marker.number))
    return (key for key in takers if battle.units[key].side == Side.SQUAD)


def _has_come(battle: Battle, script: Script, scene: Scene) -> bool:
    cue, pause = scene.cue, pause_in(battle)
    match cue.when:
        case When.ROUND_BEGINS | When.ROUND_ENDS:
            since = battle.round - cue.round
            on_the_beat = since == 0 or (since > 0 and cue.every > 0 and since % cue.every == 0)
            return on_the_beat and pause == _ROUND_MOMENTS[cue.when]
        case When.AFTER if (then := script.fired.get(cue.subject)) is not None:
            return not cue.number or (pause == Pause.ROUND_BEGINS and battle.round >= then + cue.number)
        case When.NO_ENEMY:
            enemies = [unit for unit in battle.units.values() if unit.side == Side.ENEMY and not unit.lurking]
            to_come = any(not wave.lurking for wave in battle.waves)
            return bool(enemies) and not (to_come or any(unit.in_battle for unit in enemies))
        case When.GOAL_DONE | When.GOAL_FAILED:
            named = (
                goal for goal in battle.goals if goal.key == cue.subject or not (cue.subject or goal.primary)
            )
            return any(goal.done if cue.when == When.GOAL_DONE else goal.failed for goal in named)
    return False


def first_due(battle: Battle) -> Due | None:
    """No scene fires twice in a round, so no chain of them can loop (SCENE-3)."""
    script = battle.script
    if not (script and battle.round):
        return None
    for scene in script.to_come:
        cue = scene.cue
        if script.fired.get(scene.key) == battle.round or (
            cue.mark and script.holds(cue.mark) == cue.unmarked
        ):
            continue
        if cue.when in _ABOUT_A_UNIT:
            if unit := next(_units_behind(battle, cue), ""):
                return Due(scene, unit)
        elif _has_come(battle, script, scene):
            return Due(scene)
    return None


def a_scene_is_under_way(battle: Battle) -> bool:
    return any(isinstance(step, Step) and step.scripted for step in battle.stack)


def a_scene_is_pending(battle: Battle) -> bool:
    """It may yet bring a unit back or a wave in, so the goals wait for it."""
    return battle.script is not None and (a_scene_is_under_way(battle) or first_due(battle) is not None)
