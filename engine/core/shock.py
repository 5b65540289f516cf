"""PF and shock. Both are worked out from the state, so healing and undo need no bookkeeping."""

from engine.core.hooks import VALUE, Query
from engine.data.battle import Battle
from engine.data.numbers import Number, number
from engine.data.stats import Stat
from engine.data.unit import Model, Shock, Unit


def full_wounds(query: Query, model: Model) -> Number:
    return number(model.stats.wounds, VALUE.collect(Stat.WOUNDS, query, query.rules), low=1)


def wounds_left(query: Query, model: Model) -> int:
    # Losing a bonus to PF never kills.
    return 0 if model.dead else max(1, full_wounds(query, model).value - model.lost)


def below_half(query: Query) -> bool:
    model = query.unit.front
    return bool(model.lost) and wounds_left(query, model) * 2 < full_wounds(query, model).value


def shock(battle: Battle, unit: Unit) -> list[Shock]:
    if not (unit.character and unit.in_play):
        return []
    query = Query(battle, unit)
    if VALUE.collect(Stat.SHOCKPROOF, query, query.rules):
        return []
    since = 1 if battle.house_rules.death_shock == "battle" else max(1, battle.round - 1)
    causes = [Shock.WOUNDS] if below_half(query) else []
    mourned = [other for other in battle.units.values() if other.died_in_round >= since and other.character]
    return [*causes, Shock.DEATH] if mourned else causes
