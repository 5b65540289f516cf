from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.forms.uploads import UploadInput

MOST_BYTES = 1024 * 2**20


def too_heavy() -> str:
    return _("A backup of over %(most)s MB is restored from a terminal: drappello restore FILE") % {
        "most": MOST_BYTES // 2**20
    }


class UploadForm(forms.Form):
    backup = forms.FileField(label=gettext_lazy("The backup’s file"), allow_empty_file=True)

    def __init__(self, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files)
        field = self.fields["backup"]
        field.help_text = _("Its name ends in .sqlite3")
        field.error_messages["required"] = _("Choose the backup’s file first.")
        field.widget = UploadInput(MOST_BYTES // 2**20, too_heavy())
        # A form that comes back has an error, which may be far down the page.
        field.widget.attrs["autofocus"] = self.is_bound

    def clean_backup(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["backup"]
        if (file.size or 0) > MOST_BYTES:
            raise forms.ValidationError(too_heavy())
        return file
