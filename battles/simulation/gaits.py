"""Which paths a unit takes: over everything, slowed by tough ground, or plainly on foot."""

from battles.simulation.features import CLASSES
from battles.simulation.paths import Network, Paths
from engine.core.hooks import Query
from engine.core.values import longest_move, modifiers
from engine.data.battle import Battle
from engine.data.commands import Charge
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.modules.flying import flies
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.modules.terrain_classes import TERRAIN_CLASSES, Ground, pace
from engine.modules.unit_types import type_of
from engine.procedures.charge_range import charge_query


def in_the_air(battle: Battle, unit: Unit) -> bool:
    return OPEN_MOVEMENT in battle.house_rules.modules and flies(battle, unit)


def to_move(network: Network, battle: Battle, unit: Unit) -> Paths:
    if in_the_air(battle, unit):
        return network.by_air
    if TERRAIN_CLASSES not in battle.house_rules.modules:
        return network.plain
    kind, burden = type_of(unit), longest_move(Query(battle, unit))

    def pace_on(ground: Ground) -> float:
        return pace(kind, ground, 1, burden.value if burden else None)

    if pace_on(Ground.SOLID):
        return network.by_air
    return network.slowed(tuple((one, pace_on(one)) for one in CLASSES.values() if pace_on(one) < 1))


def to_run(network: Network, battle: Battle, unit: Unit) -> Paths:
    """No ground slows a run (MOVE-1)."""
    return network.by_air if to_move(network, battle, unit) is network.by_air else network.plain


def to_charge(network: Network, battle: Battle, charge: Charge) -> Paths:
    if OPEN_MOVEMENT in battle.house_rules.modules and modifiers(
        charge_query(battle, charge), Stat.CHARGE_IGNORES_TERRAIN
    ):
        return network.by_air
    return to_move(network, battle, battle.units[charge.unit])
