"""Running, where that module is on, for a unit that has nothing to attack."""

from collections.abc import Iterator

from battles.simulation.manoeuvres import approach, best_spot
from battles.simulation.table import Table
from battles.simulation.terrain import Inches
from engine.behaviours.targets import guns_of, is_marksman
from engine.data.commands import Move, Use
from engine.data.unit import Unit
from engine.modules.open_movement.running import RUN, run_length
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.procedures.charge import charge_numbers
from engine.procedures.movement import allowance


def may_run(table: Table, unit: Unit) -> bool:
    return OPEN_MOVEMENT in table.battle.house_rules.modules and table.allows(Use(RUN, unit.key))


def _sets_out(table: Table, unit: Unit, inches: float, scores: Inches) -> bool:
    """Heads for a better spot, if it can reach one and pass no foe."""
    end = table.heading[unit.key] = best_spot(table, unit, inches, scores)
    return end != table.at[unit.key] and not table.passes(unit.key, end)


def run(table: Table, unit: Unit, scores: Inches) -> Iterator[Use]:
    if _sets_out(table, unit, run_length(table.battle, unit).value, scores):
        yield Use(RUN, unit.key)


def rush(table: Table, unit: Unit) -> Iterator[Move | Use]:
    """An enemy that no move would bring within reach of a foe moves toward the nearest, and runs."""
    if not (may_run(table, unit) and (foes := table.nearest_foes(unit))):
        return
    ranges = [table.range_of(unit, gun) for gun in guns_of(unit)] if is_marksman(unit) else []
    reach = max(ranges) if ranges else charge_numbers(table.battle, unit).longest + 1
    inches = allowance(table.battle, unit)
    if table.gap(unit.key, foes[0].key) > inches + reach:
        scores = approach(table, table.at[foes[0].key])
        if _sets_out(table, unit, inches, scores):
            yield Move(unit.key)
        yield from run(table, unit, scores)
