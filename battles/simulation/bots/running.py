"""Running, where that module is on, for a unit that has nothing to attack."""

from collections.abc import Iterator

import numpy as np

from battles.simulation import gaits
from battles.simulation.bots.flight import jump
from battles.simulation.bots.garrisons import go_out
from battles.simulation.manoeuvres import approach, best_spot
from battles.simulation.table import Table
from battles.simulation.terrain import Inches
from engine.behaviours.ground import post_of, unguarded
from engine.behaviours.targets import guns_of, is_marksman
from engine.data.commands import Move, Use
from engine.data.unit import Unit
from engine.modules.open_movement.running import RUN, run_length
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.procedures.charge import charge_numbers
from engine.procedures.movement import allowance


def may_run(table: Table, unit: Unit) -> bool:
    return OPEN_MOVEMENT in table.battle.house_rules.modules and table.allows(Use(RUN, unit.key))


def run(table: Table, unit: Unit, scores: Inches) -> Iterator[Use]:
    inches, paths = run_length(table.battle, unit).value, gaits.to_run(table.network, table.battle, unit)
    end = best_spot(table, unit, inches, scores, paths=paths)
    if end != table.at[unit.key]:
        table.heading[unit.key] = end
        yield Use(RUN, unit.key)


def advance(table: Table, key: str, scores: Inches) -> Iterator[Move | Use]:
    """An enemy's move toward a better spot: out of its building, by a jump, or on foot."""
    unit = table.battle.units[key]
    if table.address(key):
        yield from go_out(table, unit, scores)
    elif table.allows(Move(key)):
        end = table.heading[key] = best_spot(table, unit, allowance(table.battle, unit), scores)
        yield jump(table, unit, scores, end) or Move(key)


def rush(table: Table, key: str) -> Iterator[Move | Use]:
    """An enemy that no move would bring within reach of a foe moves and runs.

    It makes for an objective that needs it, or else for the nearest foe.
    """
    battle, unit = table.battle, table.battle.units[key]
    if not (may_run(table, unit) and table.allows(Move(key))) or post_of(battle, unit):
        return
    if not (foes := table.nearest_foes(unit)):
        return
    ranges = [table.range_of(unit, gun) for gun in guns_of(unit)] if is_marksman(unit) else []
    reach = max(ranges) if ranges else charge_numbers(battle, unit).longest + 1
    if table.gap(key, foes[0].key) > allowance(battle, unit) + reach:
        goals = unguarded(battle, unit) or (foes[0].key,)
        scores = np.max([approach(table, table.spot_of(goal)) for goal in goals], axis=0)
        yield from advance(table, key, scores)
        if table.gap(key, foes[0].key) > reach:
            yield from run(table, unit, scores)
