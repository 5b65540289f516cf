"""What a preview has to say of a form that is still being typed."""

from collections.abc import Container, Iterable, Iterator

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext as _


def unreadable(typed: Iterable[forms.BaseForm], leaving_out: Container[str] = ()) -> Iterator[str]:
    """A sentence for each value that cannot be used, with its field and the reason."""
    for field in (field for form in typed for field in form.visible_fields()):
        if not field.errors or field.name in leaving_out:
            continue
        value = Truncator(str(field.value() or "").strip()).chars(20)
        wording = (
            _("“%(value)s” cannot be used in “%(field)s”. %(reason)s")
            if value
            else _("“%(field)s” is still blank.")
        )
        yield wording % {"value": value, "field": field.label, "reason": field.errors[0]}
