from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.archive.reading import MOST_MEGABYTES, too_heavy
from campaign.home.forms import OnceForm
from common.forms.uploads import UploadInput


class ArchiveForm(OnceForm):
    archive = forms.FileField(label=gettext_lazy("Archive or pack"), allow_empty_file=True)
    masterless = forms.BooleanField(
        label=gettext_lazy("Play a pack with no master, without reading it"), required=False
    )

    def __init__(self, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, auto_id="import_%s")
        field = self.fields["archive"]
        field.help_text = too_heavy()
        field.error_messages["required"] = _("Choose the archive’s file first.")
        field.widget = UploadInput(MOST_MEGABYTES, too_heavy(), ".json,application/json")
        # A form that comes back has an error, far down the page.
        field.widget.attrs["autofocus"] = self.is_bound
