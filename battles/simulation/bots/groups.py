"""Playing by battlegroups: which group goes next, and moving no further than a weapon allows."""

from collections.abc import Iterator

from battles.simulation.table import Table
from engine.behaviours.targets import guns_of
from engine.data.commands import Use
from engine.data.prompts import Pick
from engine.data.unit import Unit
from engine.modules.battlegroups import BATTLEGROUPS
from engine.modules.battlegroups.manoeuvre import FIRE_ON_THE_MOVE, limit_of, limits
from engine.modules.groups import group_of


def next_group(table: Table, pick: Pick) -> str:
    """The group nearest to the enemy, which has most to lose by waiting."""
    battle = table.battle

    def distance(first: str) -> float:
        group = [unit for unit in battle.on_table if group_of(unit) == group_of(battle.units[first])]
        gaps = (table.gap(unit.key, foe.key) for unit in group for foe in battle.foes(unit))
        return min(gaps, default=float("inf"))

    return min(pick.among, key=distance)


def firing_limit(table: Table, unit: Unit, within: int = 0) -> int | None:
    """How far it may move and still fire its best gun of that range, if that is limited."""
    if BATTLEGROUPS not in table.battle.house_rules.modules:
        return None
    gun = next((gun for gun in guns_of(unit) if table.range_of(unit, gun) >= within), None)
    return limit_of(gun) if gun else None


def outrun(table: Table, unit: Unit, walked: float) -> Iterator[Use]:
    """The commands that declare each weapon's limit that a PG's move has passed."""
    if BATTLEGROUPS in table.battle.house_rules.modules:
        passed = [limit for limit in limits(table.battle, unit) if walked > limit + 0.01]
        yield from (Use(FIRE_ON_THE_MOVE, unit.key, choice=str(limit)) for limit in passed)
