"""The pages of whoever runs the server."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import deletion, invitations, passwords
from accounts.access import owner_of
from accounts.forms import InvitationForm
from accounts.links import Link, link_to
from accounts.models import User
from accounts.services import sign_up_is_open
from common.search import search

ACCOUNTS_A_PAGE = 30


@never_cache
def server(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        try:
            invitations.invite(form.cleaned_data["invitee"])
            return redirect("accounts:server")
        except ValidationError as error:
            form.add_error("invitee", error)
    people = User.objects.order_by("is_guest", "name", "pk").values_list("pk", "name")
    found = search(request.GET, people, lambda person: [person[1]], ACCOUNTS_A_PAGE)
    shown = User.objects.filter(pk__in=[pk for pk, _name in found.page.items])
    context = {
        "form": form,
        "invitations": [
            (invitation, link_to(request, reverse("accounts:invitation", args=[invitation.token])))
            for invitation in invitations.open_invitations()
        ],
        "found": found,
        "accounts": shown.order_by("is_guest", "name", "pk"),
        "sign_up": sign_up_is_open(),
    }
    return render(request, "accounts/server.html", context)


@require_POST
def revoke_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    owner_of(request)
    invitations.revoke(pk)
    return redirect("accounts:server")


def _other(request: HttpRequest, pk: int, *, guests: bool = True) -> User:
    """Another person's account. One's own has pages that ask for the password."""
    others = User.objects.exclude(pk=owner_of(request).pk)
    return get_object_or_404(others if guests else others.filter(is_guest=False), pk=pk)


def _person_page(request: HttpRequest, account: User, link: Link | None = None) -> HttpResponse:
    context = {
        "account": account,
        "link": link,
        "reset": passwords.open_resets().filter(user=account).first(),
        "outcomes": deletion.outcomes(account, owner_of(request)),
    }
    return render(request, "accounts/person.html", context)


@require_safe
def person(request: HttpRequest, pk: int) -> HttpResponse:
    return _person_page(request, _other(request, pk))


@never_cache
def start_reset(request: HttpRequest, pk: int) -> HttpResponse:
    """Makes a reset link and shows it, once. A redirect would have to store it."""
    account = _other(request, pk, guests=False)
    if request.method != "POST":
        return redirect("accounts:person", pk)
    return _person_page(request, account, link_to(request, passwords.start_reset(account)))


@require_POST
def cancel_reset(request: HttpRequest, pk: int) -> HttpResponse:
    passwords.cancel_reset(_other(request, pk, guests=False))
    return redirect("accounts:person", pk)


@require_POST
def delete_person(request: HttpRequest, pk: int) -> HttpResponse:
    account = _other(request, pk)
    try:
        deletion.delete_account(account, owner_of(request))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
        return redirect("accounts:person", pk)
    messages.success(request, _("The account of %(name)s is deleted.") % {"name": account})
    return redirect("accounts:server")
