"""A campaign's missions, for its masters. Each goes by its id in the library."""

from typing import Annotated

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.api.endpoints import endpoint
from accounts.api.inputs import Body, Id, among
from accounts.api.paging import Page, Pager
from campaign.access import master_of
from campaign.models import Leg, Member
from campaign.stages import legs
from missions.models import Mission

Ordinal = Annotated[int, Meta(ge=1, le=legs.MOST_MISSIONS)]


class LegView(Struct):
    mission: int
    name: str
    chapter: int
    position: int
    skipped: bool
    played: int
    won: bool


class NewLeg(Body):
    """With no `chapter`, it goes at the end of the last one."""

    mission: Id
    chapter: Ordinal | None = None


class Arrangement(Body):
    chapter: Ordinal | None = None
    position: Ordinal | None = None
    skipped: bool | None = None


def _view(progress: legs.Progress) -> LegView:
    leg, played, won = progress
    return LegView(leg.mission_id, leg.mission.name, leg.chapter, leg.position, leg.skipped, played, won)


def _afresh(leg: Leg) -> LegView:
    return next(_view(progress) for progress in legs.progress(leg.campaign) if progress.leg == leg)


def _leg(request: Request, pk: int, mission: int) -> Leg:
    own = master_of(request, pk).campaign.legs
    return get_object_or_404(own, mission__in=Mission.objects.filter(pk=mission))


@endpoint(master_of)
def list_legs(master: Member, pager: Pager) -> Page[LegView]:
    return pager.page(legs.progress(master.campaign), _view)


@endpoint(master_of, 201)
def add_leg(master: Member, body: NewLeg) -> LegView:
    mission = among(Mission.objects.filter(owner=master.user, pk=body.mission), "mission")
    return _afresh(legs.add(master.campaign, mission, body.chapter or 0))


@endpoint(_leg)
def arrange_leg(leg: Leg, body: Arrangement) -> LegView:
    if body.chapter is not None:
        legs.set_chapter(leg, body.chapter)
    if body.position is not None:
        legs.move(leg, body.position)
    if body.skipped is not None:
        legs.skip(leg, skipped=body.skipped)
    return _afresh(leg)


@endpoint(_leg, 204)
def remove_leg(leg: Leg) -> None:
    """The mission stays in the library."""
    legs.remove(leg)
