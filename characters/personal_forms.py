"""What a player writes of their own character. None of it is a value (STORY-7)."""

from typing import TYPE_CHECKING

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models.sheets import PROSE_LENGTH
from characters.outings import LINE_LENGTH
from characters.portraits import MOST_ZOOM, WHOLE_SIDE, Frame
from common.forms.fields import LineField, ProseField
from common.pictures import PictureField

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _slider(label: "StrOrPromise", low: int, high: int) -> forms.IntegerField:
    widget = forms.NumberInput({"type": "range"})
    return forms.IntegerField(label=label, min_value=low, max_value=high, widget=widget)


class PortraitForm(forms.Form):
    picture = PictureField(
        longest_side=WHOLE_SIDE,
        required=False,
        label=_("A photo of the miniature, or any picture"),
        help_text=_("A picture of 50 MB at most."),
    )
    zoom = _slider(_("Closer"), 100, MOST_ZOOM)
    across = _slider(_("Left or right"), 0, 100)
    down = _slider(_("Up or down"), 0, 100)

    def sliders(self) -> list[forms.BoundField]:
        return [self[name] for name in Frame.__struct_fields__]

    def frame(self) -> Frame:
        return Frame(**{name: self.cleaned_data[name] for name in Frame.__struct_fields__})


class StoryForm(forms.Form):
    biography = ProseField(
        label=_("Biography"),
        help_text=_("Everybody at the table can read it. You can use **bold**, *italics* and - lists."),
        max_length=PROSE_LENGTH,
        rows=7,
    )
    notes = ProseField(
        label=_("Notes"),
        help_text=_("Only this character’s player and the master can read them."),
        max_length=PROSE_LENGTH,
        rows=4,
    )
    seen = forms.CharField(required=False, widget=forms.HiddenInput)


class NoteForm(forms.Form):
    note = LineField(label=_("Your line"), max_length=LINE_LENGTH)
