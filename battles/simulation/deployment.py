"""Putting units on the board, at the start and as they arrive."""

import numpy as np

from battles.simulation.indoors import garrison
from battles.simulation.table import Table
from battles.simulation.terrain import Spot
from engine.data.base import Side
from engine.data.unit import Unit


def _in_zone(table: Table, side: Side, *, forward: bool) -> Spot:
    """Anywhere in the third of the zone that is nearest to the other side, or furthest from it."""
    survey = table.survey
    zone = survey.zones[side]
    other = survey.homes[Side.SQUAD if side == Side.ENEMY else Side.ENEMY]
    away = table.terrain.distances(other)[zone]
    ranked = zone[np.argsort(away if forward else -away, kind="stable")]
    return int(ranked[table.rng.randrange(len(ranked) // 3 + 1)])


def _place_for(table: Table, unit: Unit) -> Spot:
    battle = table.battle
    if unit.side == Side.SQUAD:
        leader = battle.party[0].key
        return _in_zone(table, Side.SQUAD, forward=True) if unit.character else table.at[leader]
    if battle.round > 1:
        return _in_zone(table, Side.ENEMY, forward=False)
    if posts := table.survey.posts.get(unit.profile):
        return posts[sum(battle.units[key].profile == unit.profile for key in table.at) % len(posts)]
    return _in_zone(table, Side.ENEMY, forward=True)


def bring_on(table: Table, keys: tuple[str, ...]) -> list[str]:
    """Places units that come out of reserve, at the back of their side's zone."""
    for key in keys:
        table.put_near(key, _in_zone(table, table.battle.units[key].side, forward=False))
    return list(keys)


def deploy(table: Table) -> list[str]:
    """Places those who have no place yet, and names them."""
    units = table.battle.units
    newcomers = [key for key in units if key not in table.at] if len(units) > len(table.at) else []
    places = {}
    for key in newcomers:
        places[key] = _place_for(table, units[key])
        table.put_near(key, places[key])
    for key, place in places.items():
        garrison(table, units[key], place)
    return newcomers
