"""The form fields of extra values."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString

from common.forms.fields import NumberField
from engine.core.modules import AnyTrait
from engine.data.base import Traits
from rulebook.extras.traits import Holder, Modules, is_yes_or_no
from rulebook.modules import phrase
from rulebook.names import rule_name, rule_text


class CheckboxInput(forms.CheckboxInput):
    """A mark goes with it, which tells a box that is clear from one that the page did not have."""

    def render(self, name: str, *args: Any, **kwargs: Any) -> SafeString:
        box = super().render(name, *args, **kwargs)
        return format_html('<input type="hidden" name="{}_shown" value="1">{}', name, box)

    def value_from_datadict(self, data: Any, _files: Any, name: str) -> bool:
        return str(data.get(name, 0)) != "0"

    def value_omitted_from_data(self, data: Any, _files: Any, name: str) -> bool:
        return name not in data and f"{name}_shown" not in data


def _field(trait: AnyTrait) -> forms.Field:
    words: dict[str, Any] = {"label": rule_name(trait.name), "help_text": rule_text(trait.name)}
    if is_yes_or_no(trait):
        return forms.BooleanField(required=False, widget=CheckboxInput, **words)
    if isinstance(trait.default, str):
        named = {value: phrase(f"{trait.name}.{value}") for value in trait.values}
        return forms.ChoiceField(choices=named, **words)
    numbers = [int(value) for value in trait.values]
    low, high = min(numbers), max(numbers)
    if len(numbers) <= high - low or low < 0:
        return forms.TypedChoiceField(coerce=int, choices={n: str(n) for n in numbers}, **words)
    return NumberField(low, high, required=False, blank=trait.default, hint=str(trait.default), **words)


def field_name(trait: AnyTrait) -> str:
    return f"trait_{trait.name}"


class Extras:
    """Gives a form a field for each value that the modules ask of the holder. Iterating yields them.

    A value that was not posted, as from a page older than its switch, is left as it is.
    """

    def __init__(self, form: forms.BaseForm, holder: Holder, modules: Modules, stored: Traits) -> None:
        self._form, self._holder = form, holder
        self._asked: dict[str, AnyTrait] = {}
        for trait in holder.asked(modules):
            name, field, value = field_name(trait), _field(trait), trait.read(stored)
            omitted = field.widget.value_omitted_from_data(form.data, form.files, form.add_prefix(name))
            if not (form.is_bound and omitted):
                field.initial = bool(value) if is_yes_or_no(trait) else value
                usual = bool(trait.default) if is_yes_or_no(trait) else trait.default
                field.widget.attrs["data-usual"] = str(usual)
                self._asked[name], form.fields[name] = trait, field

    def __iter__(self) -> Iterator[forms.BoundField]:
        return (self._form[name] for name in self._asked)

    def __len__(self) -> int:
        return len(self._asked)

    def among(self, traits: Iterable[AnyTrait]) -> list[forms.BoundField]:
        return [self._form[name] for name in map(field_name, traits) if name in self._asked]

    def over(self, stored: Traits) -> Traits:
        """The answers, with whatever is stored for the modules that are off."""
        answers = self._form.cleaned_data
        given = {trait.name: type(trait.default)(answers[name]) for name, trait in self._asked.items()}
        return self._holder.tidy((dict(stored) | given).items())


def as_posted(holder: Holder, traits: Traits, prefix: str = "") -> dict[str, str]:
    """What a page with every module on would post."""
    return {prefix + field_name(trait): str(trait.read(traits)) for trait in holder.asked()}
