"""The values that differ from their base, each with its reasons."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.data.numbers import Amount, Modifier, Number
from engine.data.stats import Stat
from engine.views.units import Values, WeaponView
from rulebook.effects import NEEDED, STATS, notation
from rulebook.names import rule_name, weapon_name


class Comparison(NamedTuple):
    name: str
    base: str
    current: str
    reasons: tuple[str, ...]


def _reason(stat: Stat, modifier: Modifier) -> str:
    change = f"{modifier.amount:+}".replace("-", "−")
    if stat in NEEDED:
        wording = _("needs %(amount)s more") if modifier.amount > 0 else _("needs %(amount)s less")
        change = wording % {"amount": abs(modifier.amount)}
    return f"{modifier.label or rule_name(modifier.rule)} ({change})"


def _compare(name: str, stat: Stat, number: Number | Amount) -> Comparison:
    def shown(value: object) -> str:
        # A value can worsen to 7+, which is not the same as having had none.
        if stat in NEEDED and value != number.base:
            return f"{value}+"
        return notation(stat, value) if isinstance(value, int) else str(value)

    reasons = tuple(_reason(stat, modifier) for modifier in number.modifiers)
    return Comparison(name, shown(number.base), shown(number.value), reasons)


def _of_weapon(weapon: WeaponView, bearer: Values) -> list[Comparison]:
    """Only what differs, and not what merely follows from the bearer's own values."""
    return [
        _compare(f"{weapon_name(weapon.name)} · {STATS[stat]}", stat, number)
        for stat, number in weapon.numbers().items()
        if number and number.modifiers and number != getattr(bearer, stat.value, None)
    ]


def compare(values: Values) -> list[Comparison]:
    own = [_compare(str(STATS[value.stat]), value.stat, number) for value, number in values.line()]
    return [line for line in own if line.reasons] + [
        line for weapon in values.weapons for line in _of_weapon(weapon, values)
    ]
