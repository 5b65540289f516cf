"""A body's shape is checked by its type, and its values by the form that the page uses."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from django.forms import BaseForm, BaseFormSet
from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

T = TypeVar("T")

WHOLE_BODY = "body"
Id = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 2)]


class Body(msgspec.Struct, forbid_unknown_fields=True):
    pass


def invalid(field: str, message: object) -> ValidationError:
    return ValidationError({field: [str(message)]})


def among(matches: Iterable[T], field: str) -> T:
    """What a field of the body names."""
    for match in matches:
        return match
    raise invalid(field, _("That is not one of the possible choices."))


def read(data: object, type_: Any, *, strict: bool = True) -> Any:
    try:
        return msgspec.convert(data, type_, strict=strict)
    except msgspec.ValidationError as error:
        message, _at, place = str(error).partition(" - at `$")
        named = re.search(r"(?:required|unknown) field `(.*)`", message)
        field = place.rstrip("`") + (f".{named[1]}" if named else "")
        raise invalid(field.lstrip(".") or WHOLE_BODY, message) from None


def form_data(values: Mapping[str, Any], *formsets: str) -> QueryDict:
    """What a browser would post. `formsets` names the values that are lists of rows."""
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


def _faults(form: "BaseForm | BaseFormSet[Any]", place: str = "") -> Iterator[tuple[str, list[str]]]:
    if isinstance(form, BaseFormSet):
        if errors := form.non_form_errors():
            yield str(form.prefix), [str(error) for error in errors]
        for n, row in enumerate(form.forms):
            yield from _faults(row, f"{form.prefix}[{n}].")
        return
    for name, errors in form.errors.items():
        field = (place + name.replace("__all__", "")).rstrip(".")
        yield field or WHOLE_BODY, [str(error) for error in errors]


def check(*forms: "BaseForm | BaseFormSet[Any]", rename: Mapping[str, str] | None = None) -> None:
    """`rename` gives the body's name for a field that the form calls something else."""
    faults: dict[str, list[str]] = {}
    for form in forms:
        for field, messages in _faults(form):
            faults.setdefault((rename or {}).get(field, field), []).extend(messages)
    if faults:
        raise ValidationError(faults)
