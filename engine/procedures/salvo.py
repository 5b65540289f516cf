"""Which of a unit's other weapons attack along with the one that it picked (ABIL-3)."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.core.armament import identity, is_sidearm, is_special
from engine.data.battle import Battle
from engine.data.prompts import HALF_RANGE, MODELS, Along, Strike
from engine.data.sheet import Weapon
from engine.data.unit import Unit


def _others(unit: Unit, picked: Weapon) -> list[list[Weapon]]:
    """The weapons that join in, each as the alternatives of which it uses one."""
    everything = unit.fires_everything and picked.ranged
    if unit.character or not (everything or unit.has_counted_weapons):
        return []
    joining: dict[object, list[Weapon]] = {}
    for weapon in unit.weapons:
        if weapon.ranged != picked.ranged or identity(weapon) == identity(picked):
            continue
        if everything or (is_special(unit, weapon) and not is_sidearm(weapon)):
            joining.setdefault(identity(weapon), []).append(weapon)
        elif is_special(unit, picked) and not (is_sidearm(weapon) or is_sidearm(picked)):
            joining.setdefault("common", []).append(weapon)
    return list(joining.values())


def alternatives(unit: Unit, picked: str, weapon: str) -> list[str]:
    """A weapon that goes along with the picked one, and what it could be changed to."""
    groups = ([one.key for one in group] for group in _others(unit, unit.weapon(picked)))
    return next((group for group in groups if weapon in group), [])


def _shared_facts(unit: Unit, strike: Strike, weapon: Weapon) -> dict[str, int]:
    """What was said of the first weapon, where it must hold for this one too."""
    own = (MODELS,) if weapon.range >= unit.weapon(strike.weapon).range else (MODELS, HALF_RANGE)
    return {key: answer for key, answer in strike.facts.items() if key not in own}


def strikes(battle: Battle, strike: Strike, allowed: Callable[[Strike], bool]) -> list[Strike]:
    unit, found = battle.units[strike.attacker], []

    def aimed(weapon: Weapon, said: Along) -> Strike:
        shared = _shared_facts(unit, strike, weapon) if said.target == strike.target else {}
        crowd = len(battle.units[said.target].living_models) if said.target else 0
        return Strike(unit.key, said.target, weapon.key, shared | said.facts, strike.reaction, crowd=crowd)

    for group in _others(unit, unit.weapon(strike.weapon)):
        told = [aimed(weapon, said) for said in strike.along for weapon in group if weapon.key == said.weapon]
        usual = [aimed(weapon, Along(weapon.key, strike.target)) for weapon in group]
        if one := next((one for one in (*told, *usual) if not one.target or allowed(one)), None):
            found.append(one)
        elif any(allowed(replace(one, target=foe.key)) for one in usual for foe in battle.foes(unit)):
            found.append(replace(usual[0], target=""))
    return found
