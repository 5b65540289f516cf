"""Checking values that come from outside a page. The page's form is the only statement of what is valid.

The API binds a whole form with `form_data`, and reports all its `faults`. A file has no ids or revisions to
bind, so its values go through the form's fields with `cleaned`, and the first fault is `InvalidRecord`.
"""

import re
from collections.abc import Iterator, Mapping
from functools import singledispatch
from typing import Any

import msgspec
from django import forms
from django.forms import BaseForm, BaseFormSet
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.refusals import Refused
from engine.names import NAME_LENGTH


class InvalidRecord(Refused):
    """A value in a file is not valid. The message names the thing and the value."""

    def __init__(self, thing: str, what: object, problem: str = "") -> None:
        name = Truncator("".join(filter(str.isprintable, thing[:200]))).chars(NAME_LENGTH)
        words = {"name": name, "what": what, "problem": problem or _("This value is not allowed.")}
        super().__init__(_("In “%(name)s”, “%(what)s” is not valid. %(problem)s") % words)

    def __reduce__(self) -> tuple[Any, ...]:
        """It comes back from another process as its message."""
        return Refused, self.args


@singledispatch
def reason(_error: BaseException | None) -> str:
    """Why a type refused its values as they were decoded, if the error's app has registered words for it."""
    return ""


_SHAPE_FAULTS = {
    r"Object missing required field (?P<field>.*)": gettext_noop("The field %(field)s is missing."),
    r"Object contains unknown field (?P<field>.*)": gettext_noop("There is an unknown field, %(field)s."),
    r"Expected (?P<wanted>.*), got (?P<found>.*)": gettext_noop("It must be %(wanted)s, and is %(found)s."),
    r"Expected (?P<wanted>.*) of length (?P<length>.*)": gettext_noop("Its length must be %(length)s."),
    r"Expected (?P<wanted>.*) matching regex (?P<form>.*)": gettext_noop("It must match %(form)s."),
    r"Expected (?P<wanted>.*)": gettext_noop("It must be %(wanted)s."),
    r"Invalid (?:enum )?value (?P<found>.*)": gettext_noop("%(found)s is not one of the possible choices."),
}


def shape_fault(error: Exception) -> tuple[str, str]:
    """Where msgspec found a fault, as in `weapons[0].damage`, and the fault in the reader's language."""
    message, _at, place = str(error).partition(" - at `$")
    named = re.search(r"(?:required|unknown) field `(.*)`", message)
    place = (place.rstrip("`") + (f".{named[1]}" if named else "")).lstrip(".")
    known = (
        _(wording) % found.groupdict()
        for pattern, wording in _SHAPE_FAULTS.items()
        if (found := re.fullmatch(pattern, message[:200]))
    )
    other = _("It cannot be read (%(detail)s).") % {"detail": message[:200]}
    return place[:200], reason(error.__cause__) or next(known, other)


def require(holds: object, thing: str, what: object) -> None:
    if not holds:
        raise InvalidRecord(thing, what)


def at_most(most: int, count: int, thing: str, what: object) -> None:
    if count > most:
        problem = _("The limit is %(most)s, and there are %(count)s.") % {"most": most, "count": count}
        raise InvalidRecord(thing, what, problem)


def clean_field(field: forms.Field, thing: str, value: object) -> Any:
    try:
        return field.clean(value)
    except forms.ValidationError as error:
        raise InvalidRecord(thing, field.label, error.messages[0]) from error


def cleaned(form: type[forms.Form], thing: str, /, **values: object) -> dict[str, Any]:
    return {name: clean_field(form.base_fields[name], thing, value) for name, value in values.items()}


def form_data(values: Mapping[str, Any], *formsets: str) -> QueryDict:
    """The values as a form takes them. `formsets` names the values that are lists of rows."""
    flat = {name: value for name, value in values.items() if name not in formsets}
    for prefix in formsets:
        flat |= dict.fromkeys((f"{prefix}-TOTAL_FORMS", f"{prefix}-INITIAL_FORMS"), len(values[prefix]))
        for n, row in enumerate(values[prefix]):
            flat |= {f"{prefix}-{n}-{name}": value for name, value in msgspec.structs.asdict(row).items()}
    data = QueryDict(mutable=True)
    for name, value in flat.items():
        if value is not None:
            data.setlist(name, [str(one) for one in (value if isinstance(value, list | tuple) else [value])])
    return data


def faults(form: "BaseForm | BaseFormSet[Any]", place: str = "") -> Iterator[tuple[str, list[str]]]:
    if isinstance(form, BaseFormSet):
        if errors := form.non_form_errors():
            yield str(form.prefix), [str(error) for error in errors]
        for n, row in enumerate(form.forms):
            yield from faults(row, f"{form.prefix}[{n}].")
        return
    for name, errors in form.errors.items():
        field = (place + name.replace("__all__", "")).rstrip(".")
        yield field, [str(error) for error in errors]
