"""Checks on a record that comes from a file, and the rules for restoring one.

Each value passes the field that its editor has for it. What the owner already has, equal in every respect, is
used again. An `add_` function writes into an import, and a `restore_` function is a whole import. A refusal
is `InvalidRecord`, and leaves nothing.
"""

from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from common.refusals import Refused
from engine.names import NAME_LENGTH


class InvalidRecord(Refused):
    """It names the thing and the value at fault."""

    def __init__(self, thing: str, what: object, problem: str = "") -> None:
        name = Truncator("".join(filter(str.isprintable, thing[:200]))).chars(NAME_LENGTH)
        words = {"name": name, "what": what, "problem": problem or _("This value is not allowed.")}
        super().__init__(_("In “%(name)s”, “%(what)s” is not valid. %(problem)s") % words)

    def __reduce__(self) -> tuple[Any, ...]:
        """It comes back from another process as its message."""
        return Refused, self.args


def require(sound: object, thing: str, what: object) -> None:
    if not sound:
        raise InvalidRecord(thing, what)


def at_most(most: int, count: int, thing: str, what: object) -> None:
    if count > most:
        problem = _("The limit is %(most)s, and there are %(count)s.") % {"most": most, "count": count}
        raise InvalidRecord(thing, what, problem)


def through(field: forms.Field, thing: str, value: object) -> Any:
    try:
        return field.clean(value)
    except forms.ValidationError as error:
        raise InvalidRecord(thing, field.label, error.messages[0]) from error


def cleaned(form: type[forms.Form], thing: str, /, **values: object) -> dict[str, Any]:
    return {name: through(form.base_fields[name], thing, value) for name, value in values.items()}
