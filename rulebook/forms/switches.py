"""Switching modules on, in a campaign's house rules or a skirmish's set-up."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _
from msgspec.structs import replace

from engine.core.hooks import RULES
from engine.core.modules import MODULES, clash
from engine.data.setup import HouseRules
from rulebook.extras.fields import Extras
from rulebook.extras.traits import HOUSE_RULES, quotable
from rulebook.families import Family, families
from rulebook.names import rule_name, rule_text


def fault(modules: Sequence[str]) -> str:
    """Why these cannot be on together, if they cannot."""
    if unknown := [id_ for id_ in modules if id_ not in MODULES]:
        return _("This Drappello has no module called “%(name)s”.") % {"name": quotable(unknown[0])}
    if pair := clash(modules):
        wording = _("“%(one)s” and “%(other)s” replace the same rule. Switch on only one of them.")
        return wording % {"one": rule_name(pair[0]), "other": rule_name(pair[1])}
    return "" if len(set(modules)) == len(modules) else _("A value is given twice.")


class ModulesField(forms.MultipleChoiceField):
    """The modules that are ticked. It cleans to the engine's order."""

    def clean(self, value: Any) -> tuple[str, ...]:
        chosen = self.to_python(value) or []
        if problem := fault(chosen):
            raise forms.ValidationError(problem)
        return tuple(id_ for id_ in MODULES if id_ in chosen)


class Switch(NamedTuple):
    """One module's checkbox. `chapter` is its anchor on the rules page."""

    id: str
    name: str
    text: str
    chapter: str
    on: bool
    settings: list[forms.BoundField]


class Switches:
    """Gives a form the field `modules`, and the modules' settings. For `rulebook/_switches.html`."""

    def __init__(self, form: forms.BaseForm, stored: HouseRules) -> None:
        self._form, self._stored = form, stored
        form.fields["modules"] = ModulesField(required=False, initial=stored.modules)
        self._settings = Extras(form, HOUSE_RULES, MODULES, stored.settings)

    @property
    def field(self) -> forms.BoundField:
        return self._form["modules"]

    @property
    def in_use(self) -> bool:
        return bool(self.field.value())

    def by_family(self) -> Iterator[tuple[Family, list[Switch]]]:
        on, unplaced = self.field.value() or (), HOUSE_RULES.asked()
        for family in families():
            switches = []
            for id_ in family.modules:
                # A setting that modules share is shown once.
                own = [trait for trait in unplaced if trait in MODULES[id_].traits]
                unplaced = [trait for trait in unplaced if trait not in own]
                words, chapter = (rule_name(id_), rule_text(id_)), RULES[id_].ref.partition("-")[0]
                switches.append(Switch(id_, *words, chapter, id_ in on, self._settings.among(own)))
            yield family, switches

    def added_to(self, rules: HouseRules) -> HouseRules:
        settings = self._settings.over(self._stored.settings)
        return replace(rules, modules=self._form.cleaned_data["modules"], settings=settings)
