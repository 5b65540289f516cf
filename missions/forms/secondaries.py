from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from common.forms.fields import NameField, ProseField, RevisionField
from common.owned import TEXT_LENGTH
from missions.forms.goals import GoalForm, answers_for
from missions.models import Secondary
from missions.services import save_secondary


class SecondaryForm(GoalForm):
    revision = RevisionField()
    name = NameField()
    text = ProseField(label=_("What must the squad do?"), max_length=TEXT_LENGTH, rows=3)

    def __init__(self, data: QueryDict | None, secondary: Secondary) -> None:
        stored = {name: getattr(secondary, name) for name in ("revision", "name", "text")}
        super().__init__(data, initial=stored | answers_for(secondary.task))
        self.secondary = secondary

    def save(self) -> Secondary:
        self.secondary.name, self.secondary.text = self.cleaned_data["name"], self.cleaned_data["text"]
        self.secondary.task = self.task()
        return save_secondary(self.secondary, self.cleaned_data["revision"])
