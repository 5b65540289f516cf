"""Jumping and taking to the skies, where that module is on."""

from collections.abc import Iterator

from battles.simulation.gaits import in_the_air
from battles.simulation.manoeuvres import ranked_spots
from battles.simulation.table import Table
from battles.simulation.terrain import Inches, Spot
from engine.data.commands import Use
from engine.data.unit import Unit
from engine.modules.open_movement.flight import TO_THE_SKIES
from engine.modules.open_movement.jumping import JUMP, JUMP_LENGTH
from engine.modules.open_movement.traits import OPEN_MOVEMENT


def take_to_the_skies(table: Table, key: str) -> Iterator[Use]:
    """When its nearest foe is in the air."""
    if OPEN_MOVEMENT in table.battle.house_rules.modules:
        foes = table.nearest_foes(table.battle.units[key])
        if foes and in_the_air(table.battle, foes[0]):
            yield Use(TO_THE_SKIES, key)


def jump(table: Table, unit: Unit, scores: Inches, walk: Spot) -> Use | None:
    """A jump, if it may make one that ends somewhere better than its `walk` would."""
    jumping = Use(JUMP, unit.key)
    if not (OPEN_MOVEMENT in table.battle.house_rules.modules and table.allows(jumping)):
        return None
    spots = ranked_spots(table, unit, JUMP_LENGTH, scores, table.network.by_air, climbing=True)
    end = next(iter(spots), walk)
    if scores[end] <= scores[walk]:
        return None
    table.heading[unit.key] = end
    return jumping
