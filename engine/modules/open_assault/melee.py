"""Telling the blows of a melee from other harm."""

from engine.core.hooks import Hurt
from engine.data.battle import Battle
from engine.modules.open_movement.jumping import IMPACT
from engine.procedures.attack import FinishAttack


def in_melee(battle: Battle, hurt: Hurt) -> bool:
    if hurt.rule:
        return hurt.rule == IMPACT
    strike = next((step.strike for step in reversed(battle.stack) if isinstance(step, FinishAttack)), None)
    if strike is None or strike.attacker != hurt.by:
        return False
    return not battle.units[hurt.by].weapon(strike.weapon).ranged
