"""A person's own account."""

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import deletion, passwords
from accounts.access import user_of
from accounts.forms import ChangePasswordForm, OwnPasswordForm
from accounts.services import sign_up_is_open


@sensitive_post_parameters("password", "new_password")
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if user.is_guest and request.method == "POST":
        raise Http404
    form = ChangePasswordForm(request.POST or None, user)
    if form.is_valid():
        passwords.change(user, form.cleaned_data["new_password"])
        update_session_auth_hash(request, user)
        messages.success(request, _("Your password is changed, and your other devices are signed out."))
        return redirect("accounts:account")
    return render(request, "accounts/account.html", {"form": form, "sign_up": sign_up_is_open()})


@sensitive_post_parameters("password")
def delete(request: HttpRequest) -> HttpResponse:
    """Deletes one's own account. A guest has no password to confirm it with."""
    user = user_of(request)
    form = (
        None if user.is_guest else OwnPasswordForm(request.POST if request.method == "POST" else None, user)
    )
    if request.method == "POST" and (form is None or form.is_valid()):
        try:
            deletion.delete_account(user)
        except ValidationError as error:
            messages.error(request, " ".join(error.messages))
        else:
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("accounts:sign_in")
    outcomes = deletion.outcomes(user)
    context = {"form": form, "outcomes": outcomes, "forbidden": any(one.forbids for one in outcomes)}
    return render(request, "accounts/delete.html", context)
