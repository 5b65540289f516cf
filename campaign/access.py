"""Every view begins here. Whoever has no business with a page gets a 404."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaign.models import Member, Place, Stage


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def account_of(request: HttpRequest) -> User:
    user = user_of(request)
    if user.is_guest:
        raise Http404
    return user


def memberships(request: HttpRequest) -> QuerySet[Member]:
    """Newcomers who are still waiting to be admitted are among them."""
    return Member.objects.filter(user=user_of(request)).select_related("campaign", "user")


def member_of(request: HttpRequest, campaign_id: int) -> Member:
    return get_object_or_404(memberships(request).exclude(role=Member.Role.WAITING), campaign_id=campaign_id)


def master_of(request: HttpRequest, campaign_id: int) -> Member:
    return get_object_or_404(memberships(request), campaign_id=campaign_id, role=Member.Role.MASTER)


def place_in(member: Member, number: int) -> Place:
    return get_object_or_404(member.campaign.places.with_sheets(), number=number)


def own_place(member: Member, number: int) -> Place:
    """A character that the member runs, or any at all for a master."""
    place = place_in(member, number)
    if not place.answers_to(member):
        raise Http404
    return place


def stage_in(member: Member, number: int) -> Stage:
    return get_object_or_404(member.campaign.stages, number=number)
