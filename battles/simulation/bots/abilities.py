"""A PG's or an ally's abilities, used as an automatic unit uses its own."""

from collections.abc import Iterator

from battles.simulation.manoeuvres import follow
from battles.simulation.table import Table
from engine.behaviours.abilities import ability_steps, use_of, worthwhile
from engine.data.commands import Use
from engine.data.unit import Unit


def in_its_turn(table: Table, key: str) -> Iterator[Use]:
    """Each is read afresh, since the one before may have spent the action or felled the target."""
    for place in range(len(table.battle.units[key].abilities)):
        unit = table.battle.units[key]
        for told in (one for one in ability_steps(table.battle, unit) if one.ability == place):
            if use := use_of(unit, told, next(iter(follow(table, told)), "")):
                yield use


def reactions_of(table: Table, unit: Unit) -> Iterator[Use]:
    return (use for held in unit.abilities for use in worthwhile(table.battle, unit, held))
