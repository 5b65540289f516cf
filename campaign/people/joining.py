"""The pages that a person opens before they belong to the campaign."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import visitor_of
from accounts.forms import JoinForm, NewAccountForm
from accounts.guest_keys import sign_in
from accounts.links import origins
from accounts.models import User
from accounts.throttles import Throttled, source_of
from campaign.models import Campaign, Pass
from campaign.pages import at_field, picked_or_none, telling
from campaign.people import guesses, members, passes
from campaign.people.forms import CodeForm
from stratagems.pages import posted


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
            campaign = guesses.campaign_by_code(form.cleaned_data["code"], source_of(request))
        except Throttled:
            wait = _("Too many wrong codes. Wait %(minutes)s minutes, or scan the QR code.")
            form.add_error("code", wait % {"minutes": guesses.GUESSES.minutes})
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
    form = JoinForm(posted(request))
    if user:
        del form.fields["name"]
    if form.is_valid():
        with at_field(form):
            place = picked_or_none(request, "place", campaign.places.all())
            who = user or form.cleaned_data["name"]
            member = members.join(campaign, who, place, key=form.cleaned_data["key"])
            return _enter(request, member.user, campaign)
    context = {"campaign": campaign, "form": form, "places": campaign.places.serving().with_sheets()}
    return render(request, "campaign/people/invitation.html", context)


@login_not_required
@never_cache
@sensitive_post_parameters("password")
def use_pass(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, since chat apps open links to preview them."""
    pass_ = passes.open_passes().filter(token=token).first()
    if pass_ is None:
        return _dead_link(request)
    if pass_.member is None:
        return _second_master(request, pass_)
    if request.method == "POST":
        with telling(request):
            return _enter(request, passes.take_seat_back(pass_, visitor_of(request)), pass_.campaign)
    return render(request, "campaign/people/seat_pass.html", {"pass": pass_})


def _second_master(request: HttpRequest, pass_: Pass) -> HttpResponse:
    user = visitor_of(request)
    form = None if user and not user.is_guest else NewAccountForm(posted(request))
    if request.method == "POST":
        with telling(request):
            if user and form is None:
                passes.become_master(pass_, user)
                return redirect(pass_.campaign)
            if form and form.is_valid():
                name, password = form.cleaned_data["name"], form.cleaned_data["password"]
                account = passes.become_master_with_new_account(pass_, name, password, user)
                return _enter(request, account, pass_.campaign)
    return render(request, "campaign/people/master_pass.html", {"pass": pass_, "form": form})


def phones_help(request: HttpRequest) -> HttpResponse:
    context = {"origins": origins(request), "port": request.get_port()}
    return render(request, "campaign/people/help.html", context)
