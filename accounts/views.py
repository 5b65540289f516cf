"""The pages that a person opens before they have an account, or when they cannot get into it."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import invitations, passwords, throttles
from accounts.access import visitor_of
from accounts.forms import NewAccountForm, ResetForm, SetupForm, SignInForm
from accounts.models import User
from accounts.services import first_account, register, sign_up_is_open
from accounts.setup import create_first_account, is_open


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=404)


def _enter(request: HttpRequest, user: User | None) -> HttpResponse:
    if user is None:
        return _dead_link(request)
    login(request, user)
    return redirect(settings.LOGIN_REDIRECT_URL)


def _guest(request: HttpRequest) -> User | None:
    visitor = visitor_of(request)
    return visitor if visitor and visitor.is_guest else None


def _new_account_form(request: HttpRequest) -> NewAccountForm:
    guest = _guest(request)
    return NewAccountForm(request.POST or None, initial={"name": guest.name if guest else ""})


@login_not_required
@never_cache
@sensitive_post_parameters("password")
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if is_open(token):
        form = SetupForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return render(request, "accounts/setup.html", {"form": form})
        if user := create_first_account(token, form.cleaned_data["name"], form.cleaned_data["password"]):
            return _enter(request, user)
    return render(request, "accounts/setup_closed.html", status=404)


@login_not_required
@never_cache
@sensitive_post_parameters("password")
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """The page of a master's invitation.

    Only a POST uses the link up, since chat apps open links to preview them.
    """
    if not invitations.open_invitations().filter(token=token).exists():
        return _dead_link(request)
    if request.user.is_authenticated and not _guest(request):
        return render(request, "accounts/has_account.html")
    form = _new_account_form(request)
    if form.is_valid():
        try:
            return _enter(request, invitations.accept(token, **form.cleaned_data, guest=_guest(request)))
        except ValidationError as error:
            form.add_error("name", error)
    return render(request, "accounts/new_account.html", {"form": form, "invited": True})


@login_not_required
@never_cache
@sensitive_post_parameters("password")
def sign_up(request: HttpRequest) -> HttpResponse:
    if not sign_up_is_open():
        raise Http404
    if request.user.is_authenticated and not _guest(request):
        return redirect(settings.LOGIN_REDIRECT_URL)
    form, status = _new_account_form(request), 200
    if form.is_valid():
        try:
            source = throttles.source_of(request)
            throttles.count((throttles.SIGN_UPS_FROM_A_SOURCE, source), (throttles.SIGN_UPS, ""))
            return _enter(request, register(**form.cleaned_data, guest=_guest(request)))
        except ValidationError as error:
            form.add_error("name", error)
        except throttles.Throttled:
            form.add_error(None, _("Too many new accounts. Try again in an hour, or ask for an invitation."))
            status = 429
    return render(request, "accounts/new_account.html", {"form": form}, status=status)


@login_not_required
@never_cache
@sensitive_post_parameters("new_password")
def reset(request: HttpRequest, secret: str) -> HttpResponse:
    account, form = passwords.user_to_reset(secret), ResetForm(request.POST or None)
    if account is None:
        return _dead_link(request)
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form, "account": account})
    if user := passwords.reset(secret, form.cleaned_data["new_password"]):
        messages.success(request, _("Your password is changed, and your other devices are signed out."))
    return _enter(request, user)


class SignInView(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        ours = {"awaiting_setup": first_account() is None, "sign_up": sign_up_is_open()}
        return super().get_context_data(**kwargs) | ours
