"""Lines of sight where a module judges them: who and what stands between a shooter and its target."""

from math import hypot

from battles.simulation.table import Table
from battles.simulation.terrain import BASE, Spot
from engine.data.prompts import Fact
from engine.modules import terrain_classes
from engine.modules.height_sight import BETWEEN, FLOOR, HEIGHT_SIGHT, TOP_FLOOR, Figure, figure, verdict
from engine.modules.terrain_classes import ANSWERS, FEATURE, INSIDE, SEEN_THROUGH, Ground
from engine.modules.unit_types import type_of

STOREY = 5
_RUBBLE = Ground.SUBSTANTIAL


def _floor(table: Table, key: str) -> int:
    return min(TOP_FLOOR, int(table.terrain.heights[table.at[key]] // STOREY))


def _crosses(table: Table, start: Spot, end: Spot, spot: Spot) -> bool:
    """Whether the line from centre to centre passes over a base on that spot."""
    (x0, y0), (x1, y1), (x, y) = (table.terrain.places[one] for one in (start, end, spot))
    length = hypot(x1 - x0, y1 - y0)
    along = (x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)
    aside = abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0))
    return 0 < along < length**2 and aside < length * BASE / 2


def _between(table: Table, shooter: str, target: str) -> list[str]:
    at = table.at
    others = (unit.key for unit in table.battle.on_table if unit.key not in (shooter, target))
    return [key for key in others if _crosses(table, at[shooter], at[target], at[key])]


def facts_of_the_line(table: Table, shooter: str, target: str) -> dict[str, int]:
    facts = {Fact(BETWEEN, unit=key).key: 0 for key in table.at}
    facts |= {Fact(BETWEEN, unit=key).key: 1 + _floor(table, key) for key in _between(table, shooter, target)}
    return facts | {Fact(FLOOR, unit=key).key: _floor(table, key) for key in (shooter, target)}


def _depths(table: Table, shooter: str, target: str) -> dict[Ground, float]:
    return {_RUBBLE: table.terrain.features.depths(table.at[shooter], _RUBBLE).item(table.at[target])}


def _inside(table: Table, key: str) -> bool:
    return bool(table.terrain.features.inside[table.at[key]])


def facts_of_the_ground(table: Table, shooter: str, target: str) -> dict[str, int]:
    """A table measures only whether the line crosses rubble, and more of it than can be seen through."""
    depth, most = _depths(table, shooter, target)[_RUBBLE], SEEN_THROUGH[_RUBBLE]
    said: dict[Ground, float] = {_RUBBLE: most + (depth > most)} if depth else {}
    return {FEATURE: ANSWERS.index(said), INSIDE: int(_inside(table, target))}


def has_a_line(table: Table, shooter: str, target: str) -> bool:
    """Whether no wall, terrain or taller unit hides the target."""
    battle = table.battle
    if not table.sees(shooter, target):
        return False
    if table.terrain.classed:
        kinds = (type_of(battle.units[shooter]), type_of(battle.units[target]))
        depths = _depths(table, shooter, target)
        return not terrain_classes.verdict(*kinds, depths, inside=_inside(table, target)).blocked
    if HEIGHT_SIGHT not in battle.house_rules.modules:
        return True

    def figure_of(key: str) -> Figure:
        return figure(battle, battle.units[key], _floor(table, key))

    between = map(figure_of, _between(table, shooter, target))
    return not verdict(figure_of(shooter), figure_of(target), between, {}).blocked
