from msgspec.structs import replace

from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.commands import Seat
from engine.data.goals import Goal, GoalKind, Task
from engine.procedures.progress import holds, progress, quarry
from engine.procedures.scoring import VICTORY


class GoalView(Data, frozen=True):
    """`need` is None where it would tell of later waves. `quarry` is blank until one has been seen.

    `holding` says whether the round would count for a goal to hold, were it to end now. A goal that goes
    `on_points` gives its PV only to a squad that wins the battle. `written` is the count that the mission
    asked for, if this party needs fewer.
    """

    key: str
    name: str
    points: int
    text: str
    primary: bool
    done: bool
    failed: bool
    ruled: bool
    task: Task
    quarry: str | None
    have: int
    need: int | None
    holding: bool
    on_points: bool = False
    written: int = 0
    replaced_by: str = ""


def _quarry_name(battle: Battle, task: Task) -> str | None:
    if not task.profile:
        return None
    return next((unit.name for unit in battle.units.values() if unit.is_or_was(task.profile)), "")


def _rests_on_later_waves(battle: Battle, task: Task) -> bool:
    return not 0 < task.count <= len(quarry(battle, task))


def _written(battle: Battle, goal: Goal) -> int:
    of_characters = goal.task.kind in (GoalKind.SURVIVE, GoalKind.LEAVE)
    return goal.task.count if of_characters and goal.task.count > len(battle.party) else goal.written


def view_goal(battle: Battle, seat: Seat, goal: Goal) -> GoalView:
    task, battle = goal.task, battle if seat.master else replace(battle.as_known_to(seat), secret_markers=())
    now = progress(battle, goal, battle.rounds_over)
    need = (task.count or now.need) if task.kind in (GoalKind.ACTIVATE, GoalKind.OPEN) else now.need
    untold = task.kind == GoalKind.KILL and not seat.master and _rests_on_later_waves(battle, task)
    return GoalView(
        key=goal.key,
        name=goal.name,
        points=goal.points,
        text=goal.text,
        primary=goal.primary,
        done=goal.done,
        failed=goal.failed,
        ruled=goal.ruled,
        task=replace(task, profile="", count=0 if untold else task.count),
        quarry=_quarry_name(battle, task),
        have=min(now.have, need),
        need=None if untold else need,
        holding=task.kind == GoalKind.HOLD and goal.open and holds(battle, task),
        on_points=goal.primary and VICTORY.in_use(battle) is not None,
        replaced_by=goal.replaced_by,
        written=0 if untold else _written(battle, goal),
    )


def view_goals(battle: Battle, seat: Seat) -> tuple[GoalView, ...]:
    return tuple(view_goal(battle, seat, goal) for goal in battle.goals)
