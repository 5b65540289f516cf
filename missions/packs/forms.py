from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from missions.models import Mission


class ExportForm(forms.Form):
    missions = forms.ModelMultipleChoiceField(
        Mission.objects.none(),
        label=_("Missions"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one mission.")},
    )

    def __init__(self, data: QueryDict | None, owner: User) -> None:
        super().__init__(data)
        field = self.fields["missions"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = self.offered = Mission.objects.filter(owner=owner)


class ImportForm(forms.Form):
    pack = forms.FileField(label=_("Pack"), widget=forms.FileInput({"accept": ".json,application/json"}))
