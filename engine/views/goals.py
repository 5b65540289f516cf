from msgspec.structs import replace

from engine.data.base import Data
from engine.data.battle import Battle, Ending
from engine.data.commands import Seat
from engine.data.goals import GoalKind, Task
from engine.data.setup import Goal
from engine.procedures.progress import holds, progress
from engine.procedures.scoring import VICTORY


class GoalView(Data, frozen=True):
    """`need` is None for "kill all", which counts later waves. `quarry` is blank until one has been seen.

    `holding` says whether the round would count for a goal to hold, were it to end now. A goal that goes
    `on_points` gives its PV only to a squad that wins the battle.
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


def _quarry(battle: Battle, task: Task) -> str | None:
    if not task.profile:
        return None
    return next((unit.name for unit in battle.units.values() if unit.profile == task.profile), "")


def view_goal(battle: Battle, seat: Seat, goal: Goal) -> GoalView:
    task = goal.task
    now = progress(battle, goal, battle.round - (battle.ending != Ending.ROUND_LIMIT))
    counts_waves = task.kind == GoalKind.KILL and not task.count
    return GoalView(
        key=goal.key,
        name=goal.name,
        points=goal.points,
        text=goal.text,
        primary=goal.primary,
        done=goal.done,
        failed=goal.failed,
        ruled=goal.ruled,
        task=replace(task, profile=""),
        quarry=_quarry(battle, task),
        have=min(now.have, now.need),
        need=None if counts_waves and not seat.master else now.need,
        holding=task.kind == GoalKind.HOLD and goal.open and holds(battle, task),
        on_points=goal.primary and VICTORY.in_use(battle) is not None,
    )
