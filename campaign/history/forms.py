from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.models.stages import ACCOUNT_LENGTH


class _Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class AccountForm(forms.Form):
    account = _Text(
        label=_("The master’s account"),
        help_text=_(
            "Every player can read it. You can use **bold**, *italics*, # headings, - lists and > quotations."
        ),
        required=False,
        max_length=ACCOUNT_LENGTH,
        widget=forms.Textarea(attrs={"rows": 14}),
    )
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
