"""The pages that a person opens before they belong to the campaign."""

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import visitor_of
from accounts.forms import JoinForm, NewAccountForm
from accounts.guest_keys import sign_in
from accounts.models import User, digest_of
from accounts.throttles import Throttle, Throttled, count, source_of
from campaign.models import Campaign, Member, Pass
from campaign.pages import at_field, picked, picked_or_none, showing_refusals
from campaign.people import members, passes
from common.pages import posted

GUESSES = Throttle("table code", most=5, minutes=5)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Table code"),
        help_text=gettext_lazy("It is on the master’s screen, by the QR code."),
        max_length=20,
        widget=forms.TextInput(
            attrs={"autofocus": True, "autocomplete": "off", "autocapitalize": "characters", "class": "code"}
        ),
    )


def campaign_by_code(typed: str, source: str) -> Campaign | None:
    """The campaign with this table code, if any. Raises `Throttled` after too many wrong guesses."""
    tried = count((GUESSES, source))
    campaign = Campaign.objects.filter(code="".join(filter(str.isalnum, typed)).upper()).first()
    if campaign:
        tried.delete()
    return campaign


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "campaign/people/dead_link.html", status=404)


def _enter(request: HttpRequest, user: User, campaign: Campaign) -> HttpResponse:
    # A guest who has just chosen a password is the same user, but their session has ended.
    visitor = visitor_of(request)
    if visitor is None or (visitor.pk, visitor.password) != (user.pk, user.password):
        sign_in(request, user)
    return redirect(campaign)


@login_not_required
def by_code(request: HttpRequest) -> HttpResponse:
    form, status = CodeForm(posted(request)), 200
    if form.is_valid():
        try:
            campaign = campaign_by_code(form.cleaned_data["code"], source_of(request))
        except Throttled:
            wait = _("Too many wrong codes. Wait %(minutes)s minutes, or scan the QR code.")
            form.add_error("code", wait % {"minutes": GUESSES.minutes})
            status = 429
        else:
            if campaign:
                return redirect("campaign:invitation", campaign.invitation)
            form.add_error("code", _("No table has that code. Check it on the master’s screen."))
    return render(request, "campaign/people/code.html", {"form": form}, status=status)


@login_not_required
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    campaign, user = Campaign.objects.filter(invitation=token).first(), visitor_of(request)
    if campaign is None:
        return _dead_link(request)
    if user and campaign.members.filter(user=user).exists():
        return redirect(campaign)
    form, claiming = JoinForm(posted(request)), "seat" in request.POST
    if user or claiming:
        del form.fields["name"]
    if form.is_valid():
        with at_field(form):
            key = form.cleaned_data["key"]
            if claiming:
                member = members.claim_seat(
                    picked(request, "seat", campaign.members.seated_guests()), user, key=key
                )
            else:
                slot = picked_or_none(request, "place", campaign.slots.all())
                member = members.join(campaign, user or form.cleaned_data["name"], slot, key=key)
            return _enter(request, member.user, campaign)
    context = {
        "campaign": campaign,
        "form": form,
        "slots": campaign.slots.serving().with_sheets(),
        "guests": campaign.members.seated_guests(),
    }
    return render(request, "campaign/people/invitation.html", context)


def _browser(request: HttpRequest) -> str:
    """Names a browser that may have no session yet, by the secret that its forms carry."""
    get_token(request)
    return digest_of(request.META["CSRF_COOKIE"])


@login_not_required
@never_cache
@sensitive_post_parameters("password")
def use_pass(request: HttpRequest, token: str) -> HttpResponse:
    """The page of a one-time link.

    Only a POST uses the link up, since chat apps open links to preview them.
    """
    pass_ = passes.open_passes(_browser(request)).filter(token=token).first()
    if pass_ is None:
        return _dead_link(request)
    if pass_.member:
        return _seat_back(request, pass_, pass_.member)
    return redirect(pass_.campaign) if pass_.used_by else _second_master(request, pass_)


def _seat_back(request: HttpRequest, pass_: Pass, seat: Member) -> HttpResponse:
    visitor = visitor_of(request)
    if visitor == seat.user and pass_.used_by:
        return redirect(pass_.campaign)
    holder = visitor if visitor and visitor != seat.user and not pass_.used_by else None
    if request.method == "POST" and (holder is None or "phone" in request.POST):
        with showing_refusals(request):
            adding = request.POST.get("phone") == "both"
            user = passes.take_seat_back(pass_, _browser(request), visitor, adding=adding)
            return _enter(request, user, pass_.campaign)
    own_seat = pass_.campaign.members.filter(user=holder).exclude(role=Member.Role.WAITING).first()
    context = {"pass": pass_, "holder": holder, "own_seat": own_seat}
    return render(request, "campaign/people/seat_pass.html", context)


def _second_master(request: HttpRequest, pass_: Pass) -> HttpResponse:
    user = visitor_of(request)
    form = None if user and not user.is_guest else NewAccountForm(posted(request))
    if request.method == "POST":
        with showing_refusals(request):
            if user and form is None:
                passes.become_master(pass_, user, _browser(request))
                return redirect(pass_.campaign)
            if form and form.is_valid():
                name, password = form.cleaned_data["name"], form.cleaned_data["password"]
                account = passes.become_master_with_new_account(
                    pass_, name, password, user, _browser(request)
                )
                return _enter(request, account, pass_.campaign)
    return render(request, "campaign/people/master_pass.html", {"pass": pass_, "form": form})
