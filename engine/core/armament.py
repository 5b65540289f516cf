"""How many of each weapon a unit still carries (ABIL-1, ABIL-2).

A unit's weapons are dealt into one kit for each model, the rarest first. Kits are lost from the last.
"""

from functools import lru_cache

from engine.core.hooks import SIDEARMS
from engine.data.sheet import Weapon
from engine.data.unit import Unit


def is_sidearm(weapon: Weapon) -> bool:
    return any(held.rule in SIDEARMS for held in weapon.rules)


def is_special(unit: Unit, weapon: Weapon) -> bool:
    """Whether only some of the models carry it."""
    return 0 < weapon.count < len(unit.models)


def identity(weapon: Weapon) -> tuple[bool, bool, str]:
    """What the modes of one weapon share, and no other has."""
    return weapon.ranged, bool(weapon.mode_of), weapon.mode_of or weapon.key


@lru_cache(maxsize=256)
def _dealt(weapons: tuple[Weapon, ...], models: int) -> dict[str, list[int]]:
    """Each weapon's copies in each kit. Those of one kind go to different models while there are any."""
    dealt: dict[tuple[object, int], list[int]] = {}
    next_kit: dict[tuple[bool, bool], int] = {}
    for weapon in sorted(weapons, key=lambda one: one.count):
        if (identity(weapon), weapon.count) not in dealt:
            kind, (each, rest) = (weapon.ranged, is_sidearm(weapon)), divmod(weapon.count or models, models)
            first = next_kit.get(kind, 0)
            dealt[identity(weapon), weapon.count] = [
                each + ((n - first) % models < rest) for n in range(models)
            ]
            next_kit[kind] = first + rest
    return {weapon.key: dealt[identity(weapon), weapon.count] for weapon in weapons}


def _kits(unit: Unit) -> list[int]:
    return list(unit.kits or range(len(unit.models)))


def carried(unit: Unit, weapon: Weapon) -> int:
    if not weapon.count:
        return len(unit.living_models)
    copies = _dealt(unit.weapons, len(unit.models))[weapon.key]
    return sum(copies[kit] for kit in _kits(unit)[: len(unit.living_models)])


def wielded(unit: Unit, weapon: Weapon) -> int:
    """The copies that attack. In melee a model with a weapon of its own leaves the common one alone."""
    if not unit.has_counted_weapons or weapon.ranged or is_special(unit, weapon):
        return carried(unit, weapon)
    dealt = _dealt(unit.weapons, len(unit.models))
    own = [dealt[w.key] for w in unit.weapons if is_special(unit, w) and not (w.ranged or is_sidearm(w))]
    free = (kit for kit in _kits(unit)[: len(unit.living_models)] if not any(one[kit] for one in own))
    return sum(dealt[weapon.key][kit] for kit in free)


def could_carry(unit: Unit, weapon: Weapon) -> range:
    """The numbers of a special weapon that the survivors may have, depending on who fell."""
    living = len(unit.living_models)
    return range(max(0, weapon.count - len(unit.models) + living), min(weapon.count, living) + 1)


def kits_leaving(unit: Unit, weapon: Weapon, left: int) -> tuple[int, ...]:
    """The order of kits in which the survivors have so many of a special weapon, by the fewest swaps."""
    copies, kits, living = (
        _dealt(unit.weapons, len(unit.models))[weapon.key],
        _kits(unit),
        len(unit.living_models),
    )
    surplus = carried(unit, weapon) - left
    leaving = [place for place in reversed(range(living)) if bool(copies[kits[place]]) == (surplus > 0)]
    returning = [place for place in range(living, len(kits)) if bool(copies[kits[place]]) != (surplus > 0)]
    for one, other in zip(leaving[: abs(surplus)], returning, strict=False):
        kits[one], kits[other] = kits[other], kits[one]
    return tuple(kits)
