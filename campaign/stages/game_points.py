"""A stage that is won on game points: what is corrected at its end goes into its battle, to be counted."""

from battles.services import amend
from battles.store import state_of
from campaign.models import Stage
from engine.data.battle import Battle as State
from engine.data.commands import Score, Use
from engine.modules.open_missions import OPEN_MISSIONS
from engine.modules.open_missions.points import fallen, squad_wins, totals
from engine.modules.open_missions.recount import CORRECT_FATE


def _on_points(stage: Stage) -> State | None:
    state = state_of(stage.battle) if stage.battle else None
    return state if state and OPEN_MISSIONS in state.house_rules.modules else None


def game_points(stage: Stage) -> tuple[int, int] | None:
    """The squad's and the enemy's game points, or None if the stage is not won on them."""
    return totals(state) if (state := _on_points(stage)) else None


def recount(stage: Stage) -> None:
    """Sends the stage's corrections to its battle.

    The primary follows the points, unless the master's tick on it goes against them.
    """
    if not (stage.battle and (state := _on_points(stage))):
        return
    counted, dead = {goal.key: goal.done for goal in state.goals}, fallen(state)
    changed = [goal for goal in stage.goals if goal.done != counted.get(goal.key, goal.done)]
    participants = (
        participant
        for participant in stage.participants.select_related("slot")
        if participant.slot.key in state.units
    )
    fates = (
        Use(CORRECT_FATE, participant.slot.key)
        for participant in participants
        if participant.died != (participant.slot.key in dead)
    )
    state = amend(
        stage.battle, [*(Score(goal.key, goal.done) for goal in changed if not goal.primary), *fates]
    )
    for goal in (goal for goal in changed if goal.primary):
        state = amend(stage.battle, [Score(goal.key, None if goal.done == squad_wins(state) else goal.done)])
    stage.set_goals(state.goals)
    stage.save()
