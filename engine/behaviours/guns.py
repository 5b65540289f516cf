"""Which gun a unit that decides for itself fires: the strongest that has a target (SKIRM-12)."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.behaviours.targets import Ranks, guns_of, shooting_ranks
from engine.behaviours.walls import WALLS, behind_walls
from engine.core.dispatch import permitted
from engine.core.hooks import Query
from engine.core.values import value
from engine.data.battle import Battle
from engine.data.commands import Attack, Use
from engine.data.prompts import Strike
from engine.data.sheet import Weapon
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.procedures.attack import objection_to
from engine.procedures.friendly_fire import allies_at_risk


class Search(NamedTuple):
    """The targets to look for `within` so many inches. Those `indoors` stand for their buildings."""

    within: int
    ranks: Ranks
    indoors: dict[str, int]


def _range(battle: Battle, unit: Unit, gun: Weapon) -> int:
    return value(Query(battle, unit, gun), Stat.RANGE).value


def _at_the_building(battle: Battle, unit: Unit, gun: Weapon, number: int) -> Use | None:
    """It holds its fire at one that has a friend inside."""
    walls = WALLS.in_use(battle)
    if walls is None or any(walls.address(friend) == number for friend in battle.friends(unit)):
        return None
    shot = walls.shot_at(unit, gun, number)
    return shot if permitted(battle, shot) else None


def _targets(battle: Battle, unit: Unit, gun: Weapon, first: str) -> tuple[Ranks, dict[str, int]]:
    ranks = shooting_ranks(battle, unit, gun, first)
    others = (foe for foe in battle.foes(unit) if not any(foe.key in rank for rank in ranks))
    walled = behind_walls(battle, unit, others)
    indoors = {key: number for key, number in walled.items() if _at_the_building(battle, unit, gun, number)}
    return (*ranks, tuple(indoors)), indoors


def searches(battle: Battle, unit: Unit, first: str = "") -> Iterator[Search]:
    """A search for each gun, the strongest first. A weaker gun looks only where no stronger one has."""
    looked: dict[str, int] = {}
    for gun in guns_of(unit):
        within, (ranks, indoors) = _range(battle, unit, gun), _targets(battle, unit, gun, first)
        further = (tuple(key for key in rank if looked.get(key, 0) < within) for rank in ranks)
        if ranks := tuple(filter(None, further)):
            looked |= {key: within for rank in ranks for key in rank}
            yield Search(within, ranks, indoors)


def shot(battle: Battle, unit: Unit, target: str, within: int, building: int = 0) -> Attack | Use | None:
    """The shot at a target found `within` so many inches, or else at the `building` that it is in."""
    for gun in (gun for gun in guns_of(unit) if _range(battle, unit, gun) >= within):
        if building and (use := _at_the_building(battle, unit, gun, building)):
            return use
        if not (building or objection_to(battle, Strike(unit.key, target, gun.key))):
            return Attack(unit.key, gun.key, target)
    return None


def point_blank(battle: Battle, unit: Unit, target: str) -> Attack | None:
    """The pistol shot at an engaged foe, unless a friend is in that melee too."""
    for gun in guns_of(unit):
        attack = Attack(unit.key, gun.key, target)
        if permitted(battle, attack) and not allies_at_risk(battle, Strike(unit.key, target, gun.key)):
            return attack
    return None
