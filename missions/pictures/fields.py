"""A form's picture. It is stored as soon as it is read, so a form that comes back still has it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.pictures import PictureField
from common.refusals import Refused
from missions.pictures.services import SIDE, keep
from missions.pictures.uses import in_library_of


class Sent(NamedTuple):
    tag: str
    upload: Any = None


def in_the_library(tag: str) -> str:
    return reverse("missions:picture", args=[tag])


class KeptPictureInput(forms.Widget):
    template_name = "missions/pictures/_input.html"
    needs_multipart_form = True
    upload: forms.Widget
    address: Callable[[str], str]

    def value_from_datadict(self, data: Mapping[str, Any], files: Mapping[str, Any], name: str) -> Sent:
        return Sent("" if data.get(f"{name}-remove") else str(data.get(name, "")), files.get(f"{name}-file"))

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {
            "address": value and self.address(value),
            "upload": self.upload.render(f"{name}-file", None, self.attrs | (attrs or {})),
        }


class KeptPictureField(forms.Field):
    """It cleans to a tag or to nothing. With no file it takes its `initial`, or one that `sender` has."""

    widget = KeptPictureInput

    def __init__(
        self,
        sender: User | None,
        initial: str = "",
        *,
        side: int = SIDE,
        address: Callable[[str], str] = in_the_library,
    ) -> None:
        super().__init__(required=False, label=_("Picture"), initial=initial)
        self._sender, self._reader = sender, PictureField(longest_side=side)
        self._tag = initial
        self.widget.upload, self.widget.address = self._reader.widget, address

    def clean(self, value: Sent) -> str:
        if value.tag in ("", self.initial) or may_use(self._sender, value.tag):
            self._tag = value.tag
        elif not value.upload:
            raise ValidationError(gettext("That picture is no longer there. Choose it again."))
        if value.upload and (jpeg := self._reader.clean(value.upload)):
            try:
                self._tag = keep(self._sender, jpeg)
            except Refused as refusal:
                raise ValidationError(str(refusal)) from refusal
        return self._tag

    def bound_data(self, data: Any, initial: Any) -> str:
        return self._tag

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(data.upload) or data.tag != (initial or "")


def may_use(user: User | None, tag: str) -> bool:
    return user is not None and tag.isascii() and tag.isalnum() and in_library_of(user, tag)
