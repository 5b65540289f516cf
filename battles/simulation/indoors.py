"""Units and the mission's buildings: the ways in, the places inside, and what can be shot at."""

import numpy as np

from battles.simulation.table import Table
from battles.simulation.terrain import Mask, Spot
from engine.data.commands import Use
from engine.data.unit import Unit
from engine.modules.buildings import town
from engine.modules.buildings.rulings import PLACE
from engine.modules.buildings.town import ON_THE_WALLS, address
from engine.modules.unit_types import ON_FOOT, type_of
from engine.procedures.engagement import objectives


def free_doors(table: Table, number: int) -> Mask:
    """The spots beside the walls that nobody mans. A defender mans the wall that it is nearest to."""
    premises = table.survey.buildings[number]
    manned = [premises.wall[table.at[unit.key]] for unit in town.defenders(table.battle, number)]
    return premises.doors & ~np.isin(premises.wall, manned)


def _room_near(table: Table, key: str, number: int, spot: Spot) -> Spot:
    """In a crowded building, two may share one."""
    away = table.terrain.distances(spot) + ~table.vacant(key) * 1e3
    return int(np.argmin(away + ~table.survey.buildings[number].rooms * 1e6))


def loophole(table: Table, unit: Unit, number: int) -> Spot:
    """Where it would man the walls: facing its nearest foe."""
    facing = next(iter(table.nearest_foes(unit)), unit)
    return _room_near(table, unit.key, number, table.at[facing.key])


def rehouse(table: Table, key: str) -> None:
    """Puts a miniature where the engine says that it is: on the walls, inside or outside."""
    unit, spot = table.battle.units[key], table.heading.pop(key, table.at[key])
    if unit.has(ON_THE_WALLS):
        table.at[key] = loophole(table, unit, address(unit))
    elif address(unit):
        table.at[key] = _room_near(table, key, address(unit), spot)
    else:
        table.put_near(key, spot)


def garrison(table: Table, unit: Unit, post: Spot) -> None:
    """One whose starting place is on a building starts on its walls, if it may."""
    for number, premises in table.survey.buildings.items():
        placing = Use(PLACE, unit.key, choice=f"{number}:{ON_THE_WALLS}")
        if premises.rooms[post] and type_of(unit) in ON_FOOT and table.allows(placing):
            table.send(placing)
            return


def gap_to(table: Table, key: str, number: int) -> float:
    """How far away the nearest part that it can see is."""
    terrain, here = table.terrain, table.at[key]
    seen = table.survey.buildings[number].rooms & terrain.seen_from(here)
    return float(terrain.distances(here)[seen].min(initial=np.inf)) - 0.5


def lying_by(table: Table, number: int) -> list[str]:
    """The objectives that nobody has taken, and that the board has on the building or beside it."""
    doors = table.survey.buildings[number].doors
    return [one.key for one in objectives(table.battle) if not one.taken_by and doors[table.spot_of(one.key)]]


def hiding_place(table: Table, objective: str) -> int:
    """The building in which it has to be searched for, or 0. Each hides one at most, while it stands."""
    battle = table.battle
    unsearched = () if battle.skirmish else (one for one in town.not_collapsed(battle) if not one.searched)
    return next((one.number for one in unsearched if lying_by(table, one.number)[:1] == [objective]), 0)
