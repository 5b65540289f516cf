"""The objectives that enemies go for, because holding them is how they win (SKIRM-13)."""

from engine.core.hooks import Query
from engine.core.values import modifiers
from engine.data.battle import Battle
from engine.data.goals import GoalKind
from engine.data.setup import Marker
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.procedures.progress import places
from engine.procedures.scoring import VICTORY


def _decisive(battle: Battle) -> list[Marker]:
    if (victory := VICTORY.in_use(battle)) and (scoring := victory.ground(battle)):
        return scoring
    goals = [goal for goal in battle.goals if goal.primary] or battle.goals
    held = (goal.task for goal in goals if goal.open and goal.task.kind == GoalKind.HOLD)
    return list(dict.fromkeys(marker for task in held for marker in places(battle, task)))


def _holds_ground(battle: Battle, unit: Unit) -> bool:
    return unit.in_play and not modifiers(Query(battle, unit), Stat.HOLDS_NO_GROUND)


def _guard_of(battle: Battle, marker: Marker, like: Unit) -> Unit | None:
    """The first of that unit's side to have come to the objective."""
    near = (battle.units[key] for key in marker.near)
    return next((unit for unit in near if unit.side == like.side and _holds_ground(battle, unit)), None)


def post_of(battle: Battle, unit: Unit) -> Marker | None:
    """The objective that it must stay at."""
    return next((marker for marker in _decisive(battle) if _guard_of(battle, marker, unit) is unit), None)


def unguarded(battle: Battle, unit: Unit) -> tuple[str, ...]:
    """The objectives that it could take for its side."""
    free = tuple(marker.key for marker in _decisive(battle) if not _guard_of(battle, marker, unit))
    return free if free and _holds_ground(battle, unit) else ()
