"""What an award does to a sheet: the values that it changes, and whether it changes anything in play."""

from typing import NamedTuple

from engine.core.hooks import INCOMING, Query
from engine.core.values import barred, modifiers, value
from engine.data.battle import Battle
from engine.data.commands import Role
from engine.data.effects import FORBIDDABLE, Change, Effect, Harm, Heal
from engine.data.numbers import Amount, Number, highest_face, total
from engine.data.setup import HouseRules
from engine.data.sheet import BARE_HANDS, Sheet
from engine.data.stats import NO_SAVE, SHEET_VALUES, Stat
from engine.data.unit import Unit
from engine.procedures.arrivals import unit_of
from engine.procedures.charge_range import numbers_for
from engine.procedures.numbers import harm_against, to_hit
from engine.views.units import Values, view_sheet

_OF_THE_BODY = (Stat.MOVE, Stat.TOUGHNESS, Stat.WOUNDS)
_ANY = Number(4, 4)


class Shift(NamedTuple):
    """One value before and after. `weapon` is the name of the one that it is on, if any."""

    stat: Stat
    before: str
    after: str
    weapon: str = ""


def _with_a_weapon(query: Query) -> object:
    hit, harm = to_hit(query), harm_against(query, _ANY, _ANY, ())
    # With no roll to hit, nothing that rests on that roll counts.
    rolled = hit.need and (
        hit.need.value,
        hit.rerolls.value,
        highest_face(hit.miss_rerolls),
        bool(harm.wounds_critically),
    )
    numbers = (hit.attacks, harm.strength, harm.wound, harm.damage, value(query, Stat.AP))
    return (
        rolled,
        [number.value for number in numbers],
        total(modifiers(query, Stat.WOUND)),
        highest_face(harm.wound_rerolls),
    )


def _shows_only_in_play(effect: Effect) -> bool:
    return isinstance(effect, Harm | Heal) or (isinstance(effect, Change) and effect.incoming)


def _of_the_bearer(battle: Battle, unit: Unit) -> object:
    query = Query(battle, unit)
    charge = numbers_for(query)
    saves = (
        min(NO_SAVE, value(query, stat).value) for stat in (Stat.SAVE, Stat.INVULNERABLE, Stat.IGNORE_WOUNDS)
    )
    return (
        [*(value(query, stat).value for stat in _OF_THE_BODY), *saves],
        (charge.bonus.value, bool(charge.rerolls)),
        [barred(battle, unit, activity) is None for activity in FORBIDDABLE],
        [bool(INCOMING.collect(stat, query, unit.rules)) for stat in sorted(INCOMING.keys)],
        [effect for held in unit.rules for effect in held.effects if _shows_only_in_play(effect)],
        [highest_face(modifiers(query, stat)) for stat in (Stat.SAVE_REROLLS, Stat.FIGHTS_FIRST)],
        [held.card for held in unit.rules if held.card],
    )


def _in_play(sheet: Sheet) -> object:
    """All that the procedures would read of a sheet, within the limits that they put on it."""
    unit = unit_of(sheet, Role.CHARACTER, sheet.key)
    battle = Battle(HouseRules(), {unit.key: unit})
    return (
        _of_the_bearer(battle, unit),
        [_with_a_weapon(Query(battle, unit, weapon)) for weapon in (*unit.weapons, BARE_HANDS)],
        [(one.range and one.range.value, one.shots_left) for one in view_sheet(sheet).weapons],
    )


def plays_the_same(before: Sheet, after: Sheet) -> bool:
    return _in_play(before) == _in_play(after)


def _own(values: Values) -> dict[Stat, Number | Amount | None]:
    return {one.stat: getattr(values, one.stat) for one in SHEET_VALUES}


def _shifts(old: dict[Stat, Number | Amount | None], new: dict[Stat, Number | Amount | None]) -> list[Shift]:
    pairs = ((stat, was, new[stat]) for stat, was in old.items())
    return [Shift(stat, str(a.value), str(b.value)) for stat, a, b in pairs if a and b and a.value != b.value]


def shifts(before: Sheet, after: Sheet) -> list[Shift]:
    """The values on the sheet that differ, but for a weapon's that merely follow its bearer's."""
    old, new = view_sheet(before), view_sheet(after)
    own = _shifts(_own(old), _own(new))
    return own + [
        shift._replace(weapon=was.name)
        for was, now in zip(old.weapons, new.weapons, strict=True)
        for shift in _shifts(was.numbers(), now.numbers())
        if all(shift.stat != other.stat for other in own)
    ]
