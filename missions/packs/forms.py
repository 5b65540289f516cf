from django import forms
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.veils import library_of
from common.forms.uploads import UploadInput
from missions.models import Mission
from missions.packs.files import MOST_MEGABYTES, too_heavy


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
        field.queryset = self.offered = library_of(owner, Mission)


class ImportForm(forms.Form):
    pack = forms.FileField(
        label=_("Pack"), widget=UploadInput(MOST_MEGABYTES, lazy(too_heavy, str)(), ".json,application/json")
    )
