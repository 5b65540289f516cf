"""Current values. Nothing here rolls or spends: an untested class ability counts, marked as unsure."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.core.hooks import BARRED, EXTRA_ACTION, INCOMING, VALUE, Query, defences_of
from engine.core.shock import shock
from engine.data.battle import Battle
from engine.data.numbers import Modifier, Number, number
from engine.data.refusals import Code, Objection
from engine.data.sheet import MAGAZINE, Weapon
from engine.data.stats import SHEET_STATS, SHEET_VALUES, Action, Activity, Stat
from engine.data.unit import Unit

_LOWEST = {Stat.AP: 0, **{value.stat: value.low for value in SHEET_VALUES}}
_ON_THE_WEAPON: dict[Stat, Callable[[Weapon], int | None]] = {
    Stat.STRENGTH: lambda weapon: weapon.strength,
    Stat.BALLISTIC_SKILL: lambda weapon: weapon.skill if weapon.ranged else None,
    Stat.MELEE_SKILL: lambda weapon: None if weapon.ranged else weapon.skill,
    Stat.RANGE: lambda weapon: weapon.range,
    Stat.AP: lambda weapon: weapon.ap,
    Stat.MAGAZINE: lambda _weapon: MAGAZINE,
}


def _despite_shock(battle: Battle, unit: Unit, found: list[Modifier]) -> list[Modifier]:
    if not found or unit.nerve or not any(m.rule == unit.class_ for m in found) or not shock(battle, unit):
        return found
    if unit.nerve is False:
        return [m for m in found if m.rule != unit.class_]
    return [replace(m, unsure=unit.key) if m.rule == unit.class_ else m for m in found]


def modifiers(query: Query, stat: Stat) -> list[Modifier]:
    found = VALUE.collect(stat, query, query.rules)
    if found:
        found = _despite_shock(query.battle, query.unit, found)
    foe = query.foe
    if foe and stat in INCOMING.keys and (defences := defences_of(query.battle, foe)):
        found += _despite_shock(query.battle, foe, INCOMING.collect(stat, query, defences))
    return found


def extra_actions(query: Query, action: Action) -> list[Modifier]:
    return _despite_shock(query.battle, query.unit, EXTRA_ACTION.collect(action, query, query.rules))


def barred(
    battle: Battle,
    unit: Unit,
    activity: Activity,
    weapon: Weapon | None = None,
    *,
    but: str = "",
    foe: Unit | None = None,
) -> Objection | None:
    query = Query(battle, unit, weapon, foe)
    for bar in BARRED.collect(activity, query, query.rules):
        if bar.rule != but:
            return Objection(Code.BARRED, bar.rule, bar.label)
    return None


def skill_of(weapon: Weapon) -> Stat:
    return Stat.BALLISTIC_SKILL if weapon.ranged else Stat.MELEE_SKILL


def base(query: Query, stat: Stat) -> int:
    if (weapon := query.weapon) and (read := _ON_THE_WEAPON.get(stat)) and (own := read(weapon)) is not None:
        return own
    return int(getattr(query.unit.front.stats, stat)) if stat in SHEET_STATS else 0


def value(query: Query, stat: Stat) -> Number:
    return number(base(query, stat), modifiers(query, stat), low=_LOWEST.get(stat, 1))


def longest_move(query: Query) -> Number | None:
    limits = modifiers(query, Stat.LONGEST_MOVE)
    return number(0, [min(limits, key=lambda limit: limit.amount)]) if limits else None


def shots_left(query: Query) -> int | None:
    """A weapon's shots left, or None if it keeps no count: a melee one, or one that no PG carries."""
    if query.weapon is None or not (query.shooting and query.unit.character):
        return None
    return max(0, value(query, Stat.MAGAZINE).value - query.weapon.shots)
