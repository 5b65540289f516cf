"""When a master would call the battle."""

from battles.simulation.stakes import contest
from battles.simulation.table import Table
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.events import Event, Kind
from engine.data.goals import Goal, GoalKind
from engine.data.scenes import Cue, Script, When
from engine.modules.buildings.search import SEARCH
from engine.modules.buildings.shot_rolls import SHOOT
from engine.modules.open_missions.contest import Primary
from engine.modules.open_missions.relic import TAKE_RELIC
from engine.planning import brought_by

_QUIET_ROUNDS = 2
_PROGRESS = (Kind.ATTACK_DECLARED, Kind.CHARGE_DECLARED, Kind.TOOK, Kind.DELIVERED, Kind.HELD_GROUND)
_PROGRESS_BY_MODULES = (SEARCH, SHOOT, TAKE_RELIC)


def _pursued(goal: Goal, *, opposed: bool) -> bool:
    """Whether playing on could do the goal. Staying alive is done by ending, once no enemy is left."""
    match goal.task.kind:
        case GoalKind.MASTER:
            return opposed and goal.primary
        case GoalKind.LOSE_NOBODY:
            return opposed and (goal.primary or bool(goal.task.deadline))
        case GoalKind.SURVIVE | GoalKind.KILL:
            return opposed
    return True


def _enemies_are_due(battle: Battle) -> bool:
    """By a later wave, or by a scene that needs only time to pass."""
    script = battle.script or Script()

    def is_ahead(cue: Cue) -> bool:
        timed = cue.when in (When.ROUND_BEGINS, When.ROUND_ENDS) and cue.round >= battle.round
        return timed or (cue.when == When.AFTER and cue.subject in script.fired and not cue.mark)

    waves = any(not wave.lurking or wave.round >= battle.round for wave in battle.waves)
    return waves or any(brought_by(scene for scene in script.to_come if is_ahead(scene.cue)))


class Referee:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._stirred = 1
        self._visited: set[tuple[str, int]] = set()

    def notice(self, event: Event, *, moved: bool) -> None:
        """Notes whether the battle is making progress. A move counts only if it ends somewhere new."""
        if moved and (place := (event.unit, self.table.at[event.unit])) not in self._visited:
            self._visited.add(place)
            self._stirred = event.round
        elif event.kind in _PROGRESS or event.rule in _PROGRESS_BY_MODULES:
            self._stirred = event.round

    def calls_it(self) -> bool:
        battle = self.table.battle
        opposed = bool(_enemies_are_due(battle) or battle.forces(Side.ENEMY))
        pursued = [goal for goal in battle.goals if goal.open and _pursued(goal, opposed=opposed)]
        if not (pursued or contest(battle)):
            return not opposed or any(not goal.open for goal in battle.goals)
        to_come = _enemies_are_due(battle) or any(
            unit.reserve and unit.in_battle for unit in battle.units.values()
        )
        # The objectives between two bases score in every round, however quiet.
        lasting = contest(battle) == Primary.BASES or any(
            goal.task.kind == GoalKind.SURVIVE for goal in pursued
        )
        waiting = to_come or lasting
        return not waiting and battle.round > self._stirred + _QUIET_ROUNDS
