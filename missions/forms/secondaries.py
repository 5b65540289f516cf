from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from missions.models import Secondary
from missions.services import save_secondary
from stratagems.forms.fields import NameField, ProseField, RevisionField
from stratagems.models import TEXT_LENGTH


class SecondaryForm(forms.Form):
    revision = RevisionField()
    name = NameField()
    text = ProseField(label=_("What must the squad do?"), max_length=TEXT_LENGTH, rows=3)

    def __init__(self, data: QueryDict | None, secondary: Secondary) -> None:
        super().__init__(data, initial={name: getattr(secondary, name) for name in self.base_fields})
        self.secondary = secondary

    def save(self) -> Secondary:
        self.secondary.name, self.secondary.text = self.cleaned_data["name"], self.cleaned_data["text"]
        return save_secondary(self.secondary, self.cleaned_data["revision"])
