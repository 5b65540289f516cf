"""Each pistol is listed a second time, as a melee weapon."""

from functools import partial

from msgspec.structs import replace

from engine.core.hooks import OUTFITS, SIDEARMS, VALUE, Family, Query, rule
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.dice import ONE
from engine.data.sheet import Weapon
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.modules.open_assault.traits import OPEN_ASSAULT
from engine.modules.open_shared import from_other_rules
from engine.rules.modifications import BRUTAL
from engine.rules.weapon_abilities import BLAST, HEAVY, IGNORES_COVER, MELTA, PISTOL, RAPID_FIRE, TORRENT

POINT_BLANK = rule("point_blank", "ASSAULT-7", Family.ABILITY, module=OPEN_ASSAULT)
_FOR_SHOOTING = (PISTOL, HEAVY, RAPID_FIRE, MELTA, TORRENT, IGNORES_COVER, BLAST, BRUTAL)


def _in_melee(pistol: Weapon) -> Weapon:
    rules = (Attached(POINT_BLANK), *(held for held in pistol.rules if held.rule not in _FOR_SHOOTING))
    return replace(pistol, key=f"{pistol.key}_{POINT_BLANK}", range=0, attacks=ONE, skill=None, rules=rules)


def _outfit(_battle: Battle, unit: Unit) -> Unit:
    pistols = (w for w in unit.weapons if w.ranged and any(held.rule == PISTOL for held in w.rules))
    added = (weapon for weapon in map(_in_melee, pistols) if not unit.find_weapon(weapon.key))
    return replace(unit, weapons=(*unit.weapons, *added))


def _unmodified(stat: Stat, query: Query, held: Attached) -> int:
    return -from_other_rules(query, stat, held)


OUTFITS[OPEN_ASSAULT] = _outfit
SIDEARMS.add(POINT_BLANK)
for _stat in (Stat.STRENGTH, Stat.AP, Stat.ATTACKS):
    VALUE.on(POINT_BLANK, _stat)(partial(_unmodified, _stat))
