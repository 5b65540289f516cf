from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import NAME_LENGTH, new_token


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Table code"),
        help_text=_("It is on the master’s screen, by the QR code."),
        max_length=20,
        widget=forms.TextInput(
            attrs={"autofocus": True, "autocomplete": "off", "autocapitalize": "characters", "class": "code"}
        ),
    )


class JoinForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput(attrs={"autofocus": True, "autocomplete": "given-name"}),
    )
    key = forms.SlugField(max_length=32, required=False, initial=new_token, widget=forms.HiddenInput)
