"""The values of a sheet as form fields, each within the engine's bounds."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models.bases import LIST_LENGTH, comma_separated
from common.forms.fields import DiceField, InchesField, NumberField, RollField
from engine.data.dice import ONE
from engine.data.stats import BOUNDS, NO_SAVE, SHEET_VALUES, SheetValue, Stat
from rulebook.effects import IN_INCHES, NEEDED, STATS


class RangeField(InchesField):
    """A weapon's range. It cleans to 0 for melee."""

    default_error_messages = {
        "invalid": _("Write a whole number of inches, from %(low)s to %(high)s, or nothing for melee.")
    }

    def means_blank(self, text: str) -> bool:
        return super().means_blank(text) or text.casefold() in ("0", '0"', "melee", "mischia")


class ApField(NumberField):
    """Datasheets print as `-1` what the format writes as `+1`."""

    notation = re.compile(r"[-+−–]? ?([0-9]{1,6})")


class SaveField(RollField):
    """A roll that a sheet may lack. It also takes `4++` and `5+++`, as the stat line has them."""

    notation = re.compile(r"([0-9]{1,6}) ?\+{0,3}")
    default_error_messages = {"invalid": _("Write the roll needed, from 2+ to 6+, or 0 for none.")}

    def to_python(self, value: Any) -> int | None:
        lacking = str(value).strip().casefold() in ("0", "-", "–", "no", "none", "nessuna", "nessuno")
        return NO_SAVE if lacking else super().to_python(value)

    def prepare_value(self, value: Any) -> Any:
        return "–" if self.required and value == NO_SAVE else super().prepare_value(value)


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
    if stat == Stat.AP:
        return ApField(*BOUNDS[stat], **options)
    if stat in NEEDED and BOUNDS[stat][1] == NO_SAVE:
        return SaveField(*BOUNDS[stat], **options)
    field = RollField if stat in NEEDED else InchesField if stat in IN_INCHES else NumberField
    return field(*BOUNDS[stat], **options)


def sheet_fields(values: Sequence[SheetValue], usual: Mapping[Stat, int]) -> dict[str, forms.Field]:
    """A form field for each value, by its column. `usual` overrides where some start."""
    starts = {value.stat: value.usual for value in values if value.default is None} | dict(usual)
    return {value.column: stat_field(value.stat, initial=starts.get(value.stat)) for value in values}
