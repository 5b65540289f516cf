"""The two steps of an import. The preview travels in its own form, so the server keeps nothing between."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

import msgspec
from django import forms
from django.core import signing
from django.http import HttpRequest, QueryDict
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from characters.forms import class_choices
from common import child_process
from common.forms.uploads import UploadInput
from common.refusals import Refused, listed
from missions.importing.files import read_units
from missions.importing.fitting import Fitter
from missions.importing.gaps import Gap
from missions.importing.limits import MEGABYTE, MOST_BYTES, too_heavy
from missions.importing.offers import Group, Offer, Preview, preview
from missions.importing.units import Reading

_LARGE_BYTES = MEGABYTE
_WHOLE_SHEETS = 36
_CELL_LENGTH = 20


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Roster or spreadsheet"),
        help_text=_("A .ros, .rosz, .json, .csv or .xlsx file of 20 MB at most."),
        widget=UploadInput(MOST_BYTES // MEGABYTE, lazy(too_heavy, str)()),
    )


class Choice(NamedTuple):
    """An offer with its fields."""

    offer: Offer
    take: forms.BoundField
    class_: forms.BoundField | None
    cells: list[forms.BoundField]


class ChoiceForm(forms.Form):
    """Once it is valid, a ticked offer is either `chosen` or, while it lacks a cell or a class, `waiting`."""

    def __init__(self, data: QueryDict | None, shown: Preview, *, as_characters: bool) -> None:
        super().__init__(data)
        self.shown, self.as_characters = shown, as_characters
        self.waiting: list[Offer] = []
        self._chosen: list[Offer] = []
        # Whole sheets for so many would be megabytes.
        self.brief = len(shown.offers) > _WHOLE_SHEETS
        for offer in shown.offers:
            ticked = not as_characters or bool(offer.model.class_id) or len(shown.offers) == 1
            self.fields[f"take-{offer.number}"] = forms.BooleanField(required=False, initial=ticked)
            if as_characters:
                self.fields[f"class-{offer.number}"] = forms.ChoiceField(
                    label=_("Class"),
                    choices=[("", _("Choose a class")), *class_choices()],
                    initial=offer.model.class_id,
                    required=False,
                )
            for name, gap in _cells(offer).items():
                self.fields[name] = forms.CharField(
                    label=gap.title(offer.model),
                    help_text=f"{gap.cause} {gap.wanted}",
                    required=False,
                    max_length=_CELL_LENGTH,
                    widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "off"}),
                )

    @property
    def incomplete(self) -> int:
        return sum(bool(offer.gaps) for offer in self.shown.offers)

    def groups(self) -> Iterator[tuple[Group, list[Choice]]]:
        def choice(offer: Offer) -> Choice:
            class_ = self[name] if (name := f"class-{offer.number}") in self.fields else None
            return Choice(offer, self[f"take-{offer.number}"], class_, [self[name] for name in _cells(offer)])

        return ((group, list(map(choice, group.offers))) for group in self.shown.groups)

    def chosen(self) -> list[Offer]:
        return self._chosen

    def _faults(self, offer: Offer) -> dict[str, str]:
        """Fills in the offer's model. Returns what is wrong, by field."""
        faults = {}
        if self.as_characters:
            offer.model.class_id = self.cleaned_data.get(name := f"class-{offer.number}")
            if not offer.model.class_id:
                faults[name] = gettext("Choose a class for %(name)s.") % {"name": offer.model.name}
        for name, gap in _cells(offer).items():
            if not (text := self.cleaned_data.get(name)):
                faults[name] = gettext("Fill this in.")
            elif not gap.fill(offer.model, text):
                faults[name] = gettext("“%(text)s” does not fit here.") % {"text": text}
        return faults

    def _show_faults(self, faults: dict[str, str]) -> None:
        for name, why in faults.items():
            self.add_error(name, why)
            if name.startswith("class-"):
                self.add_error(None, why)
        if names := listed(offer.model.name for offer in self.waiting if faults.keys() & _cells(offer)):
            why = gettext("Not saved until the cells are filled in: %(names)s.")
            self.add_error(None, why % {"names": names})

    def clean(self) -> dict[str, Any]:
        ticked = [offer for offer in self.shown.offers if self.cleaned_data.get(f"take-{offer.number}")]
        if not ticked and self.as_characters:
            self.add_error(None, gettext("Tick at least one to import, and choose its class."))
        elif not ticked:
            self.add_error(None, gettext("Tick at least one to import."))
        faults: dict[str, str] = {}
        for offer in map(deepcopy, ticked):
            if own := self._faults(offer):
                self.waiting.append(offer)
                faults |= own
            else:
                self._chosen.append(replace(offer, gaps=[]))
        # Beside a complete sheet they are told later, when those waiting are shown alone.
        if not self._chosen:
            self._show_faults(faults)
        return self.cleaned_data


def _cells(offer: Offer) -> dict[str, Gap]:
    return {f"cell-{offer.number}-{place}": gap for place, gap in enumerate(offer.gaps)}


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
        self._posted = request.POST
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
            self._show(shown)

    def offer(self, reading: Reading) -> None:
        """Previews units that come from no file."""
        self._show(preview(reading, Fitter.character if self.as_characters else Fitter.enemy))

    def _show(self, shown: Preview, data: QueryDict | None = None) -> None:
        self.signed = signing.dumps(msgspec.to_builtins(shown), salt=self._salt, compress=True)
        self.choice = ChoiceForm(data, shown, as_characters=self.as_characters)

    def show_those_waiting(self) -> bool:
        """For after the chosen sheets are saved. False if no ticked sheet still lacks anything."""
        if not (self.choice and self.choice.waiting):
            return False
        self._show(
            self.choice.shown.narrowed_to({offer.number for offer in self.choice.waiting}), self._posted
        )
        return True

    def _reopen(self, data: QueryDict) -> None:
        try:
            shown = msgspec.convert(signing.loads(self.signed, salt=self._salt), Preview)
        except (signing.BadSignature, msgspec.ValidationError):
            self.upload.add_error(None, gettext("This preview is no longer valid. Choose the file again."))
        else:
            self.choice = ChoiceForm(data, shown, as_characters=self.as_characters)
