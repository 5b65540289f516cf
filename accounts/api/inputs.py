"""A body's shape is checked by its type, and its values by the form that the page uses."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from django.forms import BaseForm, BaseFormSet
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from common.validation import faults, shape_fault

T = TypeVar("T")

WHOLE_BODY = "body"
Id = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 2)]


class Body(msgspec.Struct, forbid_unknown_fields=True):
    pass


def invalid(field: str, message: object) -> ValidationError:
    return ValidationError({field: [str(message)]})


def among(matches: Iterable[T], field: str) -> T:
    """The first match for a field of the body. With none, that field is invalid."""
    for match in matches:
        return match
    raise invalid(field, _("That is not one of the possible choices."))


def read(data: object, type_: Any, *, strict: bool = True) -> Any:
    try:
        return msgspec.convert(data, type_, strict=strict)
    except msgspec.ValidationError as error:
        place, fault = shape_fault(error)
        raise invalid(place or WHOLE_BODY, fault) from None


def check(*forms: "BaseForm | BaseFormSet[Any]", rename: Mapping[str, str] | None = None) -> None:
    """Raises a 400 with every fault of the forms.

    `rename` gives the body's name for a field that the form calls something else.
    """
    found: dict[str, list[str]] = {}
    for form in forms:
        for field, messages in faults(form):
            found.setdefault((rename or {}).get(field, field or WHOLE_BODY), []).extend(messages)
    if found:
        raise ValidationError(found)
