"""The values of a sheet as form fields, each within the engine's bounds."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models.bases import LIST_LENGTH, comma_separated
from common.forms.fields import DiceField, InchesField, NumberField, RollField
from engine.data.dice import ONE
from engine.data.stats import BOUNDS, SHEET_VALUES, SheetValue, Stat
from rulebook.effects import IN_INCHES, NEEDED, STATS


class RangeField(InchesField):
    """A weapon's range. It cleans to 0 for melee."""

    default_error_messages = {
        "invalid": _("Write a whole number of inches, from %(low)s to %(high)s, or nothing for melee.")
    }

    def means_blank(self, text: str) -> bool:
        return super().means_blank(text) or text.casefold() in ("0", '0"', "melee", "mischia")


class ListField(forms.CharField):
    """Abilities or keywords. It cleans to the same text, tidied; `comma_separated` splits it."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LIST_LENGTH, required=False, **kwargs)

    def to_python(self, value: Any) -> str:
        return ", ".join(dict.fromkeys(comma_separated(super().to_python(value) or "")))


_UNLESS_GIVEN: dict[Stat, dict[str, Any]] = {
    **{
        v.stat: {"required": False, "blank": v.default, "hint": "–"}
        for v in SHEET_VALUES
        if v.default is not None
    },
    Stat.RANGE: {"required": False, "blank": 0, "hint": _("Melee")},
    Stat.ATTACKS: {"required": False, "blank": ONE, "hint": "1"},
    Stat.DAMAGE: {"required": False, "blank": ONE, "hint": "1"},
    Stat.AP: {"required": False, "blank": 0, "hint": "0"},
}


def stat_field(stat: Stat, **options: Any) -> forms.Field:
    """The form field of a stat.

    It cleans to what the engine takes: `Dice` for attacks and damage, and a number for the rest.
    """
    options = {"label": STATS[stat], **_UNLESS_GIVEN.get(stat, {}), **options}
    if stat in (Stat.ATTACKS, Stat.DAMAGE):
        return DiceField(*BOUNDS[stat], **options)
    if stat == Stat.RANGE:
        return RangeField(*BOUNDS[stat], **options)
    field = RollField if stat in NEEDED else InchesField if stat in IN_INCHES else NumberField
    return field(*BOUNDS[stat], **options)


def sheet_fields(values: Sequence[SheetValue], usual: Mapping[Stat, int]) -> dict[str, forms.Field]:
    """A form field for each value, by its column. `usual` overrides where some start."""
    starts = {value.stat: value.usual for value in values if value.default is None} | dict(usual)
    return {value.column: stat_field(value.stat, initial=starts.get(value.stat)) for value in values}
