from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts import passwords
from accounts.models import NAME_LENGTH, USERNAME_LENGTH, User, new_token
from accounts.names import username_for
from accounts.services import name_taken


def _new_password(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )


class SetupForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput(attrs={"autocomplete": "username", "autofocus": True}),
    )
    password = _new_password(_("Password"))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        # Normalising turns some single characters into whole phrases.
        if len(username_for(name)) > USERNAME_LENGTH:
            raise forms.ValidationError(_("Choose a shorter name."))
        return name


class NewAccountForm(SetupForm):
    def clean_name(self) -> str:
        name = super().clean_name()
        if User.objects.filter(username=username_for(name)).exists():
            raise name_taken()
        return name


class InvitationForm(forms.Form):
    invitee = forms.CharField(
        label=_("Who is it for?"),
        help_text=_("Only to tell the links apart. They choose the name of their account."),
        max_length=NAME_LENGTH,
    )


class ResetForm(forms.Form):
    new_password = _new_password(_("New password"))


class OwnPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        passwords.confirm(self.user, password)
        return password


class ChangePasswordForm(OwnPasswordForm):
    new_password = _new_password(_("New password"))


class SignInForm(AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Your name")

    def get_invalid_login_error(self) -> forms.ValidationError:
        return forms.ValidationError(_("That name and password do not match."), code="invalid_login")


class JoinForm(forms.Form):
    """A guest's way in. The `key` makes a double tap one person."""

    name = forms.CharField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput(attrs={"autofocus": True, "autocomplete": "given-name"}),
    )
    key = forms.SlugField(max_length=32, required=False, initial=new_token, widget=forms.HiddenInput)


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the token"),
        help_text=_("For instance, the program that will use it."),
        max_length=NAME_LENGTH,
    )
