"""The two steps of an import. The preview travels in its own form, so the server keeps nothing between."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django import forms
from django.core import signing
from django.http import HttpRequest, QueryDict
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.forms import class_choices
from common import child_process
from common.forms.uploads import UploadInput
from common.refusals import Refused
from missions.importing.files import read_units
from missions.importing.fitting import Fitter
from missions.importing.limits import MEGABYTE, MOST_BYTES, too_heavy
from missions.importing.offers import Group, Offer, Preview, preview

_LARGE_BYTES = MEGABYTE
_WHOLE_SHEETS = 36


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Roster or spreadsheet"),
        help_text=_("A .ros, .rosz, .json, .csv or .xlsx file of 20 MB at most."),
        widget=UploadInput(MOST_BYTES // MEGABYTE, lazy(too_heavy, str)()),
    )


class ChoiceForm(forms.Form):
    def __init__(self, data: QueryDict | None, shown: Preview, *, as_characters: bool) -> None:
        super().__init__(data)
        self.shown = shown
        # Whole sheets for so many would be megabytes.
        self.brief = len(shown.offers) > _WHOLE_SHEETS
        for offer in shown.offers:
            ticked = not as_characters or bool(offer.model.class_id)
            self.fields[f"take-{offer.number}"] = forms.BooleanField(required=False, initial=ticked)
            if as_characters:
                self.fields[f"class-{offer.number}"] = forms.ChoiceField(
                    label=_("Class"),
                    choices=[("", _("Choose a class")), *class_choices()],
                    initial=offer.model.class_id,
                    required=False,
                )

    def groups(self) -> Iterator[tuple[Group, list[tuple[Offer, list[forms.BoundField]]]]]:
        def fields_of(offer: Offer) -> list[forms.BoundField]:
            names = (f"take-{offer.number}", f"class-{offer.number}")
            return [self[name] for name in names if name in self.fields]

        return ((group, [(offer, fields_of(offer)) for offer in group.offers]) for group in self.shown.groups)

    def chosen(self) -> list[Offer]:
        return [offer for offer in self.shown.offers if self.cleaned_data.get(f"take-{offer.number}")]

    def clean(self) -> dict[str, Any]:
        if not self.chosen():
            self.add_error(None, gettext("Tick at least one to import."))
        for offer in self.chosen():
            if (name := f"class-{offer.number}") in self.fields:
                offer.model.class_id = self.cleaned_data.get(name)
                if not offer.model.class_id:
                    why = gettext("Choose a class for %(name)s.") % {"name": offer.model.name}
                    self.add_error(name, why)
                    self.add_error(None, why)
        return self.cleaned_data


def _is_large(data: bytes) -> bool:
    """A workbook or a zipped roster is read at the size that it unpacks to."""
    with suppress(BadZipFile, OSError, ValueError, NotImplementedError), ZipFile(BytesIO(data)) as packed:
        return sum(entry.file_size for entry in packed.infolist()) > _LARGE_BYTES
    return len(data) > _LARGE_BYTES


def _preview_of(data: bytes, as_characters: bool) -> Preview:
    return preview(read_units(BytesIO(data)), Fitter.character if as_characters else Fitter.enemy)


class Importer:
    """For `missions/importing/_steps.html`, as `importer`. It has a `choice` once a file has been read."""

    def __init__(self, request: HttpRequest, *, as_characters: bool = False) -> None:
        self.as_characters = as_characters
        self._salt = f"import as {'characters' if as_characters else 'enemies'}"
        self.signed = request.POST.get("preview", "")
        self.choice: ChoiceForm | None = None
        self.upload = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if self.signed:
            self._reopen(request.POST)
        elif self.upload.is_valid():
            self._read()

    def _read(self) -> None:
        data = self.upload.cleaned_data["file"].read(MOST_BYTES + 1)
        try:
            shown = child_process.run(_preview_of, data, self.as_characters, apart=_is_large(data))
        except Refused as refusal:
            self.upload.add_error("file", str(refusal))
        else:
            self.signed = signing.dumps(msgspec.to_builtins(shown), salt=self._salt, compress=True)
            self.choice = ChoiceForm(None, shown, as_characters=self.as_characters)

    def _reopen(self, data: QueryDict) -> None:
        try:
            shown = msgspec.convert(signing.loads(self.signed, salt=self._salt), Preview)
        except (signing.BadSignature, msgspec.ValidationError):
            self.upload.add_error(None, gettext("This preview is no longer valid. Choose the file again."))
        else:
            self.choice = ChoiceForm(data, shown, as_characters=self.as_characters)
