"""A campaign's missions, for its masters. Each goes by its id in the library."""

from typing import Annotated

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.api.endpoints import endpoint
from accounts.api.inputs import Body, Id, among
from accounts.api.paging import Page, Pager
from accounts.veils import library_of
from campaign.access import master_of
from campaign.models import Campaign, Member, PlannedMission
from campaign.stages import planned_missions
from campaign.story import forks
from campaign.story.passages import MOST_CHAPTERS
from campaign.story.road import Leg, Road, Standing
from characters.api import copied
from common.forms.fields import NameField
from common.validation import clean_field
from missions.models import Mission

Ordinal = Annotated[int, Meta(ge=1, le=planned_missions.MOST_MISSIONS)]


class Onward(Body):
    """Where a result leads: to a `mission`, to an `ending`, or with neither to the next in order."""

    mission: Id | None = None
    ending: Id | None = None


class Lock(Body):
    """All that are set must hold. `after` is a mission, and a `from_chapter` of 0 is any."""

    from_chapter: Annotated[int, Meta(ge=0, le=MOST_CHAPTERS)] = 0
    after: Id | None = None
    after_result: PlannedMission.Result = PlannedMission.Result.PLAYED
    mark: str = ""
    unmarked: bool = False


class LegView(Struct):
    mission: int
    name: str
    chapter: int
    position: int
    skipped: bool
    played: int
    won: bool
    standing: Standing
    if_won: Onward
    if_lost: Onward
    lock: Lock
    unlocked: bool


class NewLeg(Body):
    """With no `chapter`, it goes at the end of the last one."""

    mission: Id
    chapter: Ordinal | None = None


class Arrangement(Body):
    chapter: Ordinal | None = None
    position: Ordinal | None = None
    skipped: bool | None = None
    if_won: Onward | None = None
    if_lost: Onward | None = None
    lock: Lock | None = None
    unlocked: bool | None = None


def _views(campaign: Campaign) -> list[LegView]:
    legs = Road(campaign).legs
    missions: dict[int | None, int] = {leg.planned.pk: leg.planned.mission_id for leg in legs}

    def view(leg: Leg) -> LegView:
        planned = leg.planned
        if_won, if_lost = (
            Onward(missions.get(planned.leads_to(won=won)), planned.ends_with(won=won))
            for won in (True, False)
        )
        return LegView(
            mission=planned.mission_id,
            name=planned.mission.name,
            chapter=planned.chapter,
            position=planned.position,
            skipped=planned.skipped,
            played=leg.played,
            won=leg.won,
            standing=leg.standing,
            if_won=if_won,
            if_lost=if_lost,
            lock=copied(Lock, planned, after=missions.get(planned.after_id)),
            unlocked=planned.unlocked,
        )

    return list(map(view, legs))


def _afresh(planned: PlannedMission) -> LegView:
    return next(view for view in _views(planned.campaign) if view.mission == planned.mission_id)


def _set_ways(planned: PlannedMission, body: Arrangement) -> None:
    def leg(mission: int | None, field: str) -> int | None:
        return mission and among(planned.campaign.planned_missions.filter(mission=mission), field).pk

    now = _afresh(planned)
    won, lost, lock = body.if_won or now.if_won, body.if_lost or now.if_lost, body.lock or now.lock
    ways = forks.Ways(
        leg(won.mission, "if_won") or None,
        leg(lost.mission, "if_lost") or None,
        won.ending,
        lost.ending,
        lock.from_chapter if lock.from_chapter > 1 else 0,
        leg(lock.after, "lock") or None,
        lock.after_result,
        clean_field(NameField(required=False), str(planned), lock.mark),
        lock.unmarked,
    )
    forks.set_ways(planned, ways)


def _planned(request: Request, pk: int, mission: int) -> PlannedMission:
    own = master_of(request, pk).campaign.planned_missions
    return get_object_or_404(own, mission__in=Mission.objects.filter(pk=mission))


@endpoint(master_of)
def list_legs(master: Member, pager: Pager) -> Page[LegView]:
    return pager.page(_views(master.campaign), lambda view: view)


@endpoint(master_of, 201)
def add_leg(master: Member, body: NewLeg) -> LegView:
    mission = among(library_of(master.user, Mission).filter(pk=body.mission), "mission")
    return _afresh(planned_missions.add(master.campaign, mission, body.chapter or 0))


@endpoint(_planned)
def arrange_leg(planned: PlannedMission, body: Arrangement) -> LegView:
    if body.chapter is not None:
        planned_missions.set_chapter(planned, body.chapter)
    if body.position is not None:
        planned_missions.move(planned, body.position)
    if body.skipped is not None:
        planned_missions.skip(planned, skipped=body.skipped)
    if body.unlocked is not None:
        forks.unlock(planned, unlocked=body.unlocked)
    if body.if_won or body.if_lost or body.lock:
        _set_ways(planned, body)
    return _afresh(planned)


@endpoint(_planned, 204)
def remove_leg(planned: PlannedMission) -> None:
    """The mission stays in the library."""
    planned_missions.remove(planned)
