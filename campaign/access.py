"""Every view begins here. Whoever has no business with a page gets a 404."""

from django.db.models import BigAutoField, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.access import user_of
from campaign.masterless.veils import veiled_by
from campaign.models import Member, PartySlot, Stage


def memberships(request: HttpRequest) -> QuerySet[Member]:
    """The user's memberships, including those that wait to be admitted."""
    return Member.objects.not_deleted().filter(user=user_of(request)).select_related("campaign", "user")


def member_or_newcomer(request: HttpRequest, campaign_id: int) -> Member:
    if campaign_id > BigAutoField.MAX_BIGINT:
        raise Http404
    return get_object_or_404(memberships(request), campaign=campaign_id)


def member_of(request: HttpRequest, campaign_id: int) -> Member:
    member = member_or_newcomer(request, campaign_id)
    if member.is_waiting:
        raise Http404
    return member


def judge_of(request: HttpRequest, campaign_id: int) -> Member:
    member = member_or_newcomer(request, campaign_id)
    if not member.judges:
        raise Http404
    return member


def organiser_of(request: HttpRequest, campaign_id: int) -> Member:
    member = member_or_newcomer(request, campaign_id)
    if not member.is_organiser:
        raise Http404
    return member


def master_of(request: HttpRequest, campaign_id: int) -> Member:
    """For whatever may show a secret. An organiser of a campaign with no master is asked to take over."""
    member = organiser_of(request, campaign_id)
    if not member.is_master:
        raise veiled_by(member.campaign)
    return member


def slot_in(member: Member, number: int) -> PartySlot:
    return get_object_or_404(member.campaign.slots.with_sheets(), number=number)


def own_slot(member: Member, number: int) -> PartySlot:
    """A character that the member runs, or any at all for a master."""
    slot = slot_in(member, number)
    if not slot.answers_to(member):
        raise Http404
    return slot


def stage_in(member: Member, number: int) -> Stage:
    return get_object_or_404(member.campaign.stages, number=number)
