from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.archive.reading import MOST_BYTES, too_heavy
from campaign.home.forms import OnceForm


class ArchiveForm(OnceForm):
    archive = forms.FileField(label=gettext_lazy("Archive"), allow_empty_file=True)

    def __init__(self, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, auto_id="import_%s")
        field = self.fields["archive"]
        field.help_text = too_heavy()
        field.error_messages["required"] = _("Choose the archive’s file first.")
        field.widget.attrs |= {
            "accept": ".json,application/json",
            # A form that comes back has an error, far down the page.
            "autofocus": self.is_bound,
            "data-most-bytes": MOST_BYTES,
            "data-too-heavy": too_heavy(),
        }
