"""What the sides fight over in a mission on points, and where it is."""

from battles.simulation.table import Table
from battles.simulation.terrain import Spot
from engine.data.battle import Battle
from engine.modules.open_missions import OPEN_MISSIONS
from engine.modules.open_missions.contest import Contest, Primary
from engine.modules.open_missions.relic import bearer, left_by


def on_points(battle: Battle) -> bool:
    return OPEN_MISSIONS in battle.house_rules.modules


def contest(battle: Battle) -> Primary | None:
    """The primary, if both sides fight over it."""
    primary = battle.record(Contest()).primary
    return None if primary == Primary.OWN else primary


def loose_relic(table: Table) -> Spot | None:
    """Where the relic lies, if it is played for and nobody has it."""
    battle = table.battle
    if contest(battle) != Primary.RELIC or bearer(battle):
        return None
    last = left_by(battle)
    return table.survey.on_the_ground(table.at[last.key]) if last else table.survey.relic
