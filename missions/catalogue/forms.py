from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.forms.fields import NumberField, ProseField
from common.forms.uploads import UploadInput
from engine.data.stats import MOST_COPIES, MOST_MODELS
from missions.catalogue import gists
from missions.catalogue.composition import Kind
from missions.catalogue.datasheets import Datasheet
from missions.catalogue.files import MOST_BYTES, too_heavy
from missions.catalogue.list_picks import ListPicks
from missions.catalogue.list_text import LIST_LENGTH, ListedUnit
from missions.catalogue.loadouts import Loadout
from missions.catalogue.units import Picked, unit_of
from missions.catalogue.wargear import Wargear
from missions.importing.limits import MEGABYTE
from missions.importing.units import Unit


class _FilesInput(UploadInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[bytes]:
        files: list[UploadedFile] = data
        if not files:
            raise ValidationError(_("Choose the files, or a zip of them."))
        if sum(file.size or 0 for file in files) > MOST_BYTES:
            raise ValidationError(too_heavy())
        return [file.read() for file in files]


class LoadForm(forms.Form):
    export = _FilesField(
        label=_("The export’s files"),
        help_text=_("Choose them all at once, or a zip of them. Any others are passed over."),
        widget=_FilesInput(MOST_BYTES // MEGABYTE, lazy(too_heavy, str)()),
    )


class ListForm(forms.Form):
    army_list = ProseField(
        label=_("Army list"),
        help_text=_("As an army builder copies it out: a line for each unit, with its points."),
        rows=6,
        max_length=LIST_LENGTH,
    )


@dataclass
class WargearFields:
    item: Wargear
    tick: forms.BoundField
    total: forms.BoundField | None

    @property
    def lines(self) -> list[str]:
        return gists.of_wargear(self.item)


@dataclass
class KindFields:
    """Wargear that it does not start with is in `others`."""

    kind: Kind
    size: forms.BoundField | None
    usual: list[WargearFields]
    others: list[WargearFields]

    @property
    def values(self) -> str:
        return gists.of_profile(self.kind.profile) if self.kind.profile else ""

    @property
    def others_in_use(self) -> bool:
        return any(fields.tick.value() for fields in self.others)


class DatasheetForm(forms.Form):
    """The size and wargear of each kind of model. A character is one model, so it has no size.

    It opens on what an army list says of the unit, if that is `listed`.
    """

    def __init__(
        self,
        data: QueryDict | None,
        datasheet: Datasheet,
        listed: ListedUnit | None = None,
        *,
        as_character: bool,
    ) -> None:
        super().__init__(data)
        self.loadout, self.as_character = Loadout(datasheet), as_character
        for number, kind in enumerate(self.loadout.kinds):
            if not as_character:
                least = int(len(self.loadout.kinds) == 1)
                self.fields[f"size-{number}"] = NumberField(
                    least, MOST_MODELS, label=_("Models"), label_suffix="", initial=kind.size
                )
            for place, item in enumerate(self.loadout.wargear):
                ticked = place in kind.starts_with
                self.fields[f"has-{number}-{place}"] = forms.BooleanField(required=False, initial=ticked)
                if item.weapons:
                    each = kind.starts_with.get(place, 1)
                    hint = str(each) if as_character else gettext("%(count)s each") % {"count": each}
                    self.fields[f"total-{number}-{place}"] = NumberField(
                        1, MOST_COPIES, label=_("How many in all"), hint=hint, required=False
                    )
        self.from_list = ListPicks(listed, self.loadout) if listed else None
        if self.from_list:
            self.initial = dict(self._answers(self.from_list))

    def _answers(self, picks: ListPicks) -> Iterator[tuple[str, int | None]]:
        for number, (kind, size) in enumerate(zip(self.loadout.kinds, picks.sizes, strict=True)):
            yield f"size-{number}", size
            for place in range(len(self.loadout.wargear)):
                total, models = picks.totals[number][place], size or 1
                yield f"has-{number}-{place}", total > 0
                if self.as_character:
                    total, models = -(-total // models), 1
                # Left blank, it follows the number of models.
                if total not in (0, models * kind.starts_with.get(place, 1)):
                    yield f"total-{number}-{place}", total

    def _bound(self, name: str) -> forms.BoundField | None:
        return self[name] if name in self.fields else None

    def kinds(self) -> Iterator[KindFields]:
        for number, kind in enumerate(self.loadout.kinds):
            fields = KindFields(kind, self._bound(f"size-{number}"), [], [])
            for place, item in enumerate(self.loadout.wargear):
                among = fields.usual if place in kind.starts_with else fields.others
                among.append(
                    WargearFields(item, self[f"has-{number}-{place}"], self._bound(f"total-{number}-{place}"))
                )
            yield fields

    def _picks(self) -> list[Picked]:
        picks, data = [], self.cleaned_data
        for number, kind in enumerate(self.loadout.kinds):
            if size := 1 if self.as_character else data[f"size-{number}"]:
                totals = {
                    place: data.get(f"total-{number}-{place}") or size * kind.starts_with.get(place, 1)
                    for place in range(len(self.loadout.wargear))
                    if data[f"has-{number}-{place}"]
                }
                picks.append(Picked(kind, size, totals))
        return picks

    def clean(self) -> dict[str, Any]:
        if not self.errors and not self._picks():
            raise ValidationError(_("A unit needs at least one model."))
        return self.cleaned_data

    def unit(self) -> Unit:
        return unit_of(self.loadout, self._picks())
