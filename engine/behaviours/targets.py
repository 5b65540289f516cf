"""What a unit attacks with, and whom it would rather attack (SKIRM-7)."""

from collections.abc import Iterable
from itertools import groupby

from engine.core.armament import wielded
from engine.core.hooks import Query
from engine.core.shock import wounds_left
from engine.core.values import modifiers
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.prompts import Strike
from engine.data.sheet import Weapon
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.procedures.attack import objection_to
from engine.procedures.engagement import holder, objectives

BRAWLER = "brawler"
MARKSMAN = "marksman"

Ranks = tuple[tuple[str, ...], ...]


def _punch(weapon: Weapon) -> int:
    """Only for comparing one unit's weapons."""
    attacks, damage = weapon.attacks, weapon.damage
    return (attacks.lowest + attacks.highest) * (damage.lowest + damage.highest) * (3 + weapon.ap)


def _weight(unit: Unit, weapon: Weapon) -> int:
    return _punch(weapon) * (wielded(unit, weapon) if unit.has_counted_weapons else 1)


def _in_hand(unit: Unit, *, ranged: bool) -> list[Weapon]:
    """The strongest first, counting each copy."""
    weapons = (weapon for weapon in unit.weapons if weapon.ranged == ranged and _weight(unit, weapon))
    return sorted(weapons, key=lambda weapon: _weight(unit, weapon), reverse=True)


def best_weapon(unit: Unit, *, ranged: bool) -> Weapon | None:
    return next(iter(_in_hand(unit, ranged=ranged)), None)


def guns_of(unit: Unit) -> list[Weapon]:
    return _in_hand(unit, ranged=True)


def blade_for(battle: Battle, unit: Unit, target: str) -> Weapon | None:
    """Its strongest melee weapon that may attack that target."""
    blades = _in_hand(unit, ranged=False)
    return next((one for one in blades if not objection_to(battle, Strike(unit.key, target, one.key))), None)


def is_marksman(unit: Unit) -> bool:
    """Whether it would rather shoot: by its keyword, or else by which of its weapons is the stronger."""
    gun, blade = best_weapon(unit, ranged=True), best_weapon(unit, ranged=False)
    if gun is None or unit.has_keyword(BRAWLER):
        return False
    return unit.has_keyword(MARKSMAN) or blade is None or _weight(unit, gun) >= _weight(unit, blade)


def is_hidden(battle: Battle, unit: Unit) -> bool:
    return bool(modifiers(Query(battle, unit), Stat.IN_COVER))


def _holders(battle: Battle) -> set[str]:
    return {unit.key for marker in objectives(battle) if marker.near and (unit := holder(battle, marker))}


def _last_resort(battle: Battle, foe: Unit) -> tuple[bool, int]:
    """Yet to act and then, against the players, the closest to falling."""
    acted = foe.key in battle.done
    return acted, wounds_left(Query(battle, foe), foe.front) if foe.side == Side.SQUAD else 0


def by_distance(battle: Battle, foes: Iterable[Unit]) -> tuple[str, ...]:
    """The foes as one rank, in the order that settles equal distances."""
    return tuple(foe.key for foe in sorted(foes, key=lambda f: (not f.front.lost, _last_resort(battle, f))))


def shooting_ranks(battle: Battle, unit: Unit, gun: Weapon, first: str = "") -> Ranks:
    """The foes to shoot, in ranks of preference. One who is engaged with a friend is left out."""
    holders = _holders(battle)
    foes = [
        ((foe.key != first, is_hidden(battle, foe), foe.key not in holders), foe)
        for foe in battle.foes(unit)
        if not battle.engaged_with(foe.key) and not objection_to(battle, Strike(unit.key, foe.key, gun.key))
    ]
    foes.sort(key=lambda ranked: ranked[0])
    ranks = groupby(foes, key=lambda ranked: ranked[0])
    return tuple(by_distance(battle, (foe for _rank, foe in rank)) for _key, rank in ranks)


def melee_target(battle: Battle, unit: Unit) -> Unit:
    holders = _holders(battle)
    foes = (battle.units[key] for key in battle.engaged_with(unit.key))
    return min(foes, key=lambda foe: (not foe.front.lost, foe.key not in holders, _last_resort(battle, foe)))
