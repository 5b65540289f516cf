"""Fields that read numbers and dice as people write them at the table."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from common.lengths import inches_in
from engine.data.dice import BadDice, Dice
from engine.names import NAME_LENGTH


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("Name"))
        super().__init__(max_length=NAME_LENGTH, **kwargs)
        self.widget.attrs["autocomplete"] = "off"


class LineField(forms.CharField):
    """Words that stay on one line, whatever is pasted. They may be left out."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class ProseField(forms.CharField):
    def __init__(self, *, rows: int = 2, **kwargs: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        # Browsers count a line break as one character, and send two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class RevisionField(forms.IntegerField):
    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(min_value=0, max_value=2**31 - 2, initial=0)


class NumberField(forms.Field):
    """A whole number within bounds. Left blank, if it may be, it is `blank`."""

    notation = re.compile(r"\+? ?([0-9]{1,6})")
    suffix = ""
    default_error_messages = {"invalid": _("Write a whole number from %(low)s to %(high)s.")}

    def __init__(
        self, low: int, high: int, *, blank: int | None = None, hint: Any = "", **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.low, self.high, self.blank = low, high, blank
        self.widget.attrs |= {"inputmode": "numeric", "autocomplete": "off", "placeholder": hint or False}

    def means_blank(self, text: str) -> bool:
        return text in ("", "-", "–")

    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else " ".join(str(value).split())
        if self.means_blank(text):
            return self.blank
        match = self.notation.fullmatch(text)
        if not (match and self.low <= int(match[1]) <= self.high):
            bounds = {"low": self.low, "high": self.high}
            raise ValidationError(self.error_messages["invalid"], "invalid", bounds)
        return int(match[1])

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, int):
            return value
        return f"{value}{self.suffix}" if self.required or value != self.blank else ""


class RollField(NumberField):
    """The number that a die must reach: `3+` or `3`."""

    notation = re.compile(r"([0-9]{1,6}) ?\+?")
    suffix = "+"
    default_error_messages = {"invalid": _("Write the roll needed, from %(low)s+ to %(high)s+.")}


class InchesField(NumberField):
    """`6` or `6"`, with whatever a keyboard makes of the inch mark, or `15 cm`."""

    notation = re.compile(r"""([0-9]{1,6}) ?(?:["”“″]|['’‘′]{2})?""")
    suffix = '"'
    default_error_messages = {"invalid": _("Write a whole number of inches, from %(low)s to %(high)s.")}

    def to_python(self, value: Any) -> int | None:
        return super().to_python(inches_in(str(value).strip()) or value)


class DiceField(forms.Field):
    """A number or dice, of which every result is within bounds. It cleans to `Dice`."""

    default_error_messages = {
        "invalid": _("Write a number or dice, such as 2, D3 or D6+1."),
        "bounds": _("Every result must be from %(low)s to %(high)s."),
    }

    def __init__(
        self, low: int, high: int, *, blank: Dice | None = None, hint: str = "", **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.low, self.high, self.blank = low, high, blank
        self.widget.attrs |= {"autocomplete": "off", "placeholder": hint or False}

    def to_python(self, value: Any) -> Dice | None:
        if value is None or not str(value).strip():
            return self.blank
        try:
            dice = Dice.parse(str(value))
        except BadDice as error:
            raise ValidationError(self.error_messages["invalid"], "invalid") from error
        if not self.low <= dice.lowest <= dice.highest <= self.high:
            raise ValidationError(
                self.error_messages["bounds"], "bounds", {"low": self.low, "high": self.high}
            )
        return dice
