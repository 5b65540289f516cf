"""A campaign's missions, for its masters. Each goes by its id in the library."""

from typing import Annotated

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.api.endpoints import endpoint
from accounts.api.inputs import Body, Id, among
from accounts.api.paging import Page, Pager
from campaign.access import master_of
from campaign.models import Member, PlannedMission
from campaign.stages import planned_missions
from missions.models import Mission

Ordinal = Annotated[int, Meta(ge=1, le=planned_missions.MOST_MISSIONS)]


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


def _view(progress: planned_missions.Progress) -> LegView:
    planned, played, won = progress
    return LegView(
        planned.mission_id,
        planned.mission.name,
        planned.chapter,
        planned.position,
        planned.skipped,
        played,
        won,
    )


def _afresh(planned: PlannedMission) -> LegView:
    return next(
        _view(progress)
        for progress in planned_missions.progress(planned.campaign)
        if progress.planned == planned
    )


def _planned(request: Request, pk: int, mission: int) -> PlannedMission:
    own = master_of(request, pk).campaign.planned_missions
    return get_object_or_404(own, mission__in=Mission.objects.filter(pk=mission))


@endpoint(master_of)
def list_legs(master: Member, pager: Pager) -> Page[LegView]:
    return pager.page(planned_missions.progress(master.campaign), _view)


@endpoint(master_of, 201)
def add_leg(master: Member, body: NewLeg) -> LegView:
    mission = among(Mission.objects.filter(owner=master.user, pk=body.mission), "mission")
    return _afresh(planned_missions.add(master.campaign, mission, body.chapter or 0))


@endpoint(_planned)
def arrange_leg(planned: PlannedMission, body: Arrangement) -> LegView:
    if body.chapter is not None:
        planned_missions.set_chapter(planned, body.chapter)
    if body.position is not None:
        planned_missions.move(planned, body.position)
    if body.skipped is not None:
        planned_missions.skip(planned, skipped=body.skipped)
    return _afresh(planned)


@endpoint(_planned, 204)
def remove_leg(planned: PlannedMission) -> None:
    """The mission stays in the library."""
    planned_missions.remove(planned)
