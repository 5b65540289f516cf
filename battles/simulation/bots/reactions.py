"""The tactics that answer somebody else's move, or a throw. Each is spent at its first good chance."""

from collections.abc import Iterator

from msgspec.structs import replace

from battles.simulation.bots.abilities import reactions_of
from battles.simulation.bots.aims import Aims, wounds_left
from battles.simulation.table import Table
from engine import game
from engine.behaviours.targets import best_weapon, is_marksman
from engine.core.armament import wielded
from engine.core.hooks import rules_of
from engine.data.base import Side
from engine.data.battle import Thrown
from engine.data.commands import MASTER, Use
from engine.data.prompts import Purpose, Throw
from engine.data.unit import Unit
from engine.modules.open_assault.overwatch import OVERWATCH
from engine.modules.open_assault.traits import OPEN_ASSAULT
from engine.rules.reroll import REROLL, likely_dice
from engine.rules.tactics import COUNTERATTACK, COVERING_FIRE, GO_TO_GROUND

COVERING_RANGE = 12


def _unspent(table: Table, unit: Unit, tactic: str) -> bool:
    able = unit.character and unit.in_play
    return able and any(held.rule == tactic and held.uses for held in rules_of(table.battle, unit))


def _attacks(table: Table, tactic: str, unit: Unit, foe: Unit) -> Iterator[Use]:
    aims = Aims(table, unit)
    for weapon in sorted(unit.weapons, key=lambda weapon: -aims.gain(weapon, foe)):
        if not weapon.ranged or aims.can_shoot(weapon, foe):
            yield Use(tactic, unit.key, foe.key, weapon.key)


def _fires_overwatch(table: Table, unit: Unit, charger: Unit) -> bool:
    """It would fight the worse for it, so a unit that is better in melee holds its fire."""
    aims = Aims(table, unit)
    guns = aims.loaded()
    keen = not aims.would_brawl(charger) if unit.character else is_marksman(unit)
    best = best_weapon(replace(unit, weapons=tuple(guns)), ranged=True)
    return keen and best is not None and aims.can_shoot(best, charger)


def _before(table: Table, throw: Throw) -> Iterator[Use]:
    battle = table.battle
    attacker, target = battle.units[throw.unit], battle.units[throw.target]
    assault = throw.purpose == Purpose.CHARGE and OPEN_ASSAULT in battle.house_rules.modules
    if assault and _fires_overwatch(table, target, attacker):
        yield Use(OVERWATCH, target.key, attacker.key)
    if throw.strike:
        yield from reactions_of(table, target)
    if attacker.side != Side.ENEMY:
        return
    if throw.purpose == Purpose.CHARGE:
        for unit in battle.party:
            if _unspent(table, unit, COVERING_FIRE) and table.gap(unit.key, attacker.key) <= COVERING_RANGE:
                yield from _attacks(table, COVERING_FIRE, unit, attacker)
    elif throw.strike and _unspent(table, target, GO_TO_GROUND):
        weapon = attacker.weapon(throw.strike.weapon)
        harm = table.survey.worth(attacker, weapon, target) * wielded(attacker, weapon)
        if weapon.ranged and harm * 6 >= wounds_left(target):
            yield Use(GO_TO_GROUND, target.key, attacker.key)


def _first_useful(table: Table, uses: Iterator[Use]) -> Use | None:
    for option in game.allowed(table.battle, MASTER, uses):
        if isinstance(option.command, Use) and not option.adds_nothing:
            return option.command
    return None


def before_the_dice(table: Table, throw: Throw) -> Use | None:
    """Nobody reacts to a shot at a building, which has no unit as its target."""
    return _first_useful(table, _before(table, throw)) if throw.target else None


def counterattack(table: Table) -> Use | None:
    units = table.battle.units
    uses = (
        use
        for opening in table.battle.openings
        if _unspent(table, units[opening.unit], COUNTERATTACK)
        for use in _attacks(table, COUNTERATTACK, units[opening.unit], units[opening.enemy])
    )
    return _first_useful(table, uses)


def _regretted(table: Table, thrown: Thrown) -> bool:
    """Saves that cost two PF or a life, or an attack that mostly failed."""
    throw, roll, before = thrown.throw, thrown.roll, thrown.before
    if not (roll and before and throw.need):
        return False
    failures = len(likely_dice(throw, roll))
    if throw.purpose == Purpose.SAVE:
        now = table.battle.units[throw.unit]
        cost = now.front.lost - before.units[throw.unit].front.lost
        return failures > 0 and throw.need.value <= 5 and (cost >= 2 or not now.alive)
    return throw.purpose in (Purpose.HIT, Purpose.WOUND) and failures >= 3


def reroll(table: Table, since: int) -> Use | None:
    """A Reroll worth taking, of a throw made after `since` events, so that no miniature has to be
    moved back.
    """
    for index, thrown in enumerate(table.battle.thrown):
        if thrown.before and thrown.before.events_told >= since and _regretted(table, thrown):
            return Use(REROLL, thrown.throw.unit, throw=index)
    return None
