from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts.models import NAME_LENGTH, USERNAME_LENGTH
from accounts.names import username_for


class SetupForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput(attrs={"autocomplete": "username", "autofocus": True}),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        # Normalising turns some single characters into whole phrases.
        if len(username_for(name)) > USERNAME_LENGTH:
            raise forms.ValidationError(_("Choose a shorter name."))
        return name


class SignInForm(AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Your name")

    def get_invalid_login_error(self) -> forms.ValidationError:
        return forms.ValidationError(_("That name and password do not match."), code="invalid_login")


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the token"),
        help_text=_("For instance, the program that will use it."),
        max_length=NAME_LENGTH,
    )
