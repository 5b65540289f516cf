"""What units that decide for themselves must know of buildings, where a module lets anybody go inside."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.core.modules import Replaceable
from engine.core.play import Play
from engine.data.battle import Battle
from engine.data.commands import Use
from engine.data.sheet import Weapon
from engine.data.unit import Unit


class Walls(NamedTuple):
    """A module's answers about buildings.

    Buildings go by number, and 0 is outside. `go_to` is a unit's move, into a building or out of it.
    """

    address: Callable[[Unit], int]
    admit: Callable[[Battle, Unit, int], bool]
    go_to: Callable[[Play, str, int], None]
    shot_at: Callable[[Unit, Weapon, int], Use]


WALLS = Replaceable[Walls]()


def building_of(battle: Battle, unit: Unit) -> int:
    walls = WALLS.in_use(battle)
    return walls.address(unit) if walls else 0


def behind_walls(battle: Battle, unit: Unit, foes: Iterable[Unit]) -> dict[str, int]:
    """The first of these foes in each building but the unit's own, with its number."""
    if not (walls := WALLS.in_use(battle)):
        return {}
    firsts = {walls.address(foe): foe.key for foe in reversed(list(foes))}
    return {firsts[number]: number for number in sorted(firsts.keys() - {0, walls.address(unit)})}


def ways_in(battle: Battle, unit: Unit, foes: Iterable[Unit]) -> dict[str, int]:
    walls, found = WALLS.in_use(battle), behind_walls(battle, unit, foes)
    return {key: number for key, number in found.items() if walls and walls.admit(battle, unit, number)}


def go_through_the_wall(play: Play, key: str, number: int) -> None:
    if walls := WALLS.in_use(play.battle):
        walls.go_to(play, key, number)
