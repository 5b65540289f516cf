"""What editor.js does for a form: rows that come and go, and questions that depend on others."""

import json
from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar

from django import forms
from django.forms.formsets import BaseFormSet
from django.utils.translation import gettext_lazy as _

F = TypeVar("F", bound=forms.Form)

# Removed rows are still posted, so this is well above any limit on those that stay.
MOST_POSTED_ROWS = 100


def rows_of(
    form: type[F],
    *,
    most: int,
    extra: int = 0,
    base: "type[BaseFormSet[Any]]" = BaseFormSet,
    most_posted: int = MOST_POSTED_ROWS,
) -> "type[BaseFormSet[F]]":
    return forms.formset_factory(
        form,
        base,
        extra=extra,
        can_delete=True,
        max_num=most,
        validate_max=True,
        absolute_max=most_posted,
    )


def too_many(message: Any) -> dict[str, Any]:
    return {"too_many_forms": message}


def kept(rows: "BaseFormSet[F]") -> list[F]:
    """The valid rows, without those that were removed or left empty."""
    return [row for row in rows if row.is_valid() and row.cleaned_data and not row.cleaned_data["DELETE"]]


def not_removed(rows: "BaseFormSet[F]") -> list[F]:
    return [row for row in rows if not row["DELETE"].value()]


class BranchingForm(forms.Form):
    """A form whose questions depend on earlier answers.

    `asked_when` maps a field to the earlier one that it depends on, and the answers that call for it. A field
    that is not called for is hidden, and whatever it holds is ignored.
    """

    asked_when: Mapping[str, tuple[str, Collection[str]]] = MappingProxyType({})
    # Of those, the ones that may stay blank even when they are called for.
    optional: ClassVar[tuple[str, ...]] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (earlier, answers) in self.asked_when.items():
            self.fields[name].required = False
            self.fields[name].widget.attrs |= {
                "data-depends-on": self.add_prefix(earlier),
                "data-when": " ".join(answers),
            }

    def offer(self, name: str, choices: Mapping[Any, Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices.items())

    def narrow(self, name: str, needs: Mapping[Any, Mapping[str, Iterable[str]]]) -> None:
        """Has the page offer some of a field's answers only after certain answers to earlier fields."""
        prefixed = {
            answer: {self.add_prefix(earlier): list(calling) for earlier, calling in need.items()}
            for answer, need in needs.items()
        }
        self.fields[name].widget.attrs["data-needs"] = json.dumps(prefixed, separators=(",", ":"))

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        for name, (earlier, calling) in self.asked_when.items():
            if answers.get(earlier) not in calling:
                answers.pop(name, None)
                self.errors.pop(name, None)
            elif name not in (*self.errors, *self.optional) and answers[name] in ("", None):
                self.add_error(name, _("This field is required."))
        return answers
