"""The master's page of people, and a player's choice of character."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.access import member_of, member_or_newcomer, organiser_of, own_slot, slot_in
from campaign.models import Member
from campaign.pages import page, picked, picked_or_none, showing_refusals
from campaign.people import members, passes, seats
from campaign.people.links import codes, link
from common.pages import say_saved, way_back

RESTING = "resting"


@require_safe
def people(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    campaign = master.campaign
    everyone = list(campaign.members.select_related("user", "claim__user", "wish__character"))
    return page(
        request,
        master,
        "people/people",
        codes=codes(request, campaign),
        screen=link(request, "campaign:screen", campaign.screen),
        present=[member for member in everyone if not member.is_waiting],
        slots=campaign.slots.serving().select_related("character"),
        passes=[
            (pass_, link(request, "campaign:pass", pass_.token))
            for pass_ in passes.open_passes().filter(campaign=campaign)
        ],
    )


@require_POST
def admit(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    with showing_refusals(request):
        members.admit(picked(request, "member", master.campaign.members.all()), master.user)
    return redirect(way_back(request, reverse("campaign:people", args=[pk])))


@require_POST
def stop_waiting(request: HttpRequest, pk: int) -> HttpResponse:
    member = member_or_newcomer(request, pk)
    members.stop_waiting(member)
    return redirect("campaign:join" if member.is_waiting else member.campaign)


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    with showing_refusals(request):
        members.remove(picked(request, "member", master.campaign.members.exclude(pk=master.pk)))
    return redirect(way_back(request, reverse("campaign:people", args=[pk])))


@require_POST
def admission(request: HttpRequest, pk: int) -> HttpResponse:
    members.set_admission(organiser_of(request, pk).campaign, admits_each="each" in request.POST)
    return redirect("campaign:people", pk)


@require_POST
def replace_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    members.replace_invitation(organiser_of(request, pk).campaign)
    return redirect("campaign:people", pk)


@require_POST
def replace_screen(request: HttpRequest, pk: int) -> HttpResponse:
    members.replace_screen(organiser_of(request, pk).campaign)
    return redirect("campaign:people", pk)


@require_POST
def issue_pass(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    with showing_refusals(request):
        member = picked_or_none(request, "member", master.campaign.members.all())
        passes.issue(master.campaign, member, master.user)
    return redirect("campaign:people", pk)


@require_POST
def revoke_pass(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = organiser_of(request, pk).campaign
    with showing_refusals(request):
        passes.revoke(picked(request, "pass", campaign.passes.all()))
    return redirect("campaign:people", pk)


@require_POST
def seat(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    master = organiser_of(request, pk)
    slot, present = slot_in(master, number), master.campaign.members.exclude(role=Member.Role.WAITING)
    with showing_refusals(request):
        resting = request.POST.get("stand_in") == RESTING
        player = picked_or_none(request, "player", present)
        lent_to = None if resting else picked_or_none(request, "stand_in", present)
        seats.reseat(slot, request.POST.get("was", ""), player, lent_to=lent_to, resting=resting)
        say_saved(request, slot)
    return redirect("campaign:people", pk)


@require_POST
def take(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    with showing_refusals(request):
        seats.take(member, slot_in(member, number))
    return redirect(member.campaign)


@require_POST
def give_up(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    seats.give_up(member, own_slot(member, number))
    return redirect(member.campaign)
