from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.models.stages import ACCOUNT_LENGTH
from common.forms.fields import ProseField


class AccountForm(forms.Form):
    account = ProseField(
        label=_("The master’s account"),
        help_text=_(
            "Every player can read it. You can use **bold**, *italics*, # headings, - lists and > quotations."
        ),
        max_length=ACCOUNT_LENGTH,
        rows=14,
    )
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
