"""Values and weapons, as the data that notation.typ sets."""

from pathlib import Path

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from msgspec import Struct

from engine.data.abilities import Ability, Per
from engine.data.numbers import Amount, Number
from engine.data.stats import SHEET_VALUES, SheetValue, Stat
from engine.views.units import Values, WeaponView
from rulebook.abilities import ability_in_full
from rulebook.armament import counted_name, mode_note
from rulebook.effects import STATS
from rulebook.names import tag_name
from rulebook.stat_line import written


class Figure(Struct):
    """A value as it is written, and its base if that differs. With no `value` it is left to fill in."""

    value: str = ""
    base: str = ""
    sign: str = ""


def module() -> dict[str, bytes]:
    """For the `files` of a template that imports "notation.typ"."""
    return {"notation.typ": Path(__file__).with_name("notation.typ").read_bytes()}


def _figure(number: Number | Amount, unit: str = "", sign: str = "", prefix: str = "") -> Figure:
    base = prefix + written(number.base, unit) if number.value != number.base else ""
    return Figure(prefix + written(number.value, unit), base, sign)


def _sign(value: SheetValue) -> str:
    return value.sign.removesuffix("\N{VARIATION SELECTOR-16}")


def statline(values: Values | None) -> list[dict[str, object]]:
    if values is None:
        return [
            {"label": STATS[one.stat], "figure": Figure(sign=_sign(one))}
            for one in SHEET_VALUES
            if one.default is None
        ]
    return [
        {"label": STATS[one.stat], "figure": _figure(number, one.unit, _sign(one))}
        for one, number in values.line()
    ]


def weapon_row(weapon: WeaponView) -> dict[str, object]:
    return {
        "name": counted_name(weapon),
        "tags": list(filter(None, [mode_note(weapon), *map(tag_name, weapon.tags)])),
        "shots": weapon.magazine.value if weapon.magazine else 0,
        "figures": [
            _figure(weapon.range, '"') if weapon.range else Figure("–"),
            _figure(weapon.attacks),
            _figure(weapon.skill, "+", "🎯" if weapon.range else "🗡"),
            _figure(weapon.strength),
            _figure(weapon.damage, sign="💥"),
            _figure(weapon.ap, prefix="+"),
        ],
    }


def boxes(ability: Ability) -> int:
    """One to tick for each use that does not come back."""
    return ability.uses if not ability.passive and ability.per == Per.BATTLE else 0


def abilities(values: Values) -> list[tuple[str, str, int]]:
    """Each with all that it does, but for a class's, which goes with the class."""
    held = (tag.ability for tag in values.abilities if tag.ability and not tag.ability.of_class)
    return [(ability.name, ability_in_full(ability), boxes(ability)) for ability in held]


def weapon_headings() -> list[str]:
    stats = (
        STATS[Stat.RANGE],
        _("Att"),
        pgettext("column of weapons", "To hit"),
        _("Str"),
        STATS[Stat.DAMAGE],
        STATS[Stat.AP],
    )
    return [_("Weapon"), *map(str, stats)]
