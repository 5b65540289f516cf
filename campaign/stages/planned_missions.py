"""The campaign's missions, in order. The master may play any of them, whatever is locked (CAMP-6)."""

from collections.abc import Callable

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.changes import changing
from campaign.models import Campaign, PlannedMission
from campaign.story.road import Road
from common.refusals import Refused, listed
from missions.models import Mission
from missions.party_fit import PREFETCHED, Fit, fit
from missions.services import copy_mission

MOST_MISSIONS = 100


def fits(campaign: Campaign, planned_missions: list[PlannedMission]) -> dict[PlannedMission, Fit]:
    """How each mission fits the squad that would set out now, and the house rules."""
    size = campaign.slots.serving().filter(resting=False).count()
    missions = Mission.objects.prefetch_related(*PREFETCHED).in_bulk(
        [planned.mission_id for planned in planned_missions]
    )
    return {
        planned: fit(missions[planned.mission_id], size, campaign.house_rules) for planned in planned_missions
    }


def fit_of(planned: PlannedMission) -> Fit:
    return fits(planned.campaign, [planned])[planned]


def to_play(campaign: Campaign) -> list[PlannedMission]:
    """The missions neither played nor skipped. A defeat counts as played."""
    return [leg.planned for leg in Road(campaign).legs if not (leg.played or leg.planned.skipped)]


def next_planned(campaign: Campaign) -> PlannedMission | None:
    return next(iter(Road(campaign).open), None)


def _number(planned_missions: list[PlannedMission]) -> None:
    """Chapters come in order, and the missions of each keep theirs."""
    for position, planned in enumerate(sorted(planned_missions, key=lambda planned: planned.chapter), 1):
        planned.position = position
    PlannedMission.objects.bulk_update(planned_missions, ["position", "chapter"])


def _before_the_finale(planned_missions: list[PlannedMission]) -> int:
    """Where the last chapter's missions that end the campaign, or lead straight to one that does, begin."""
    closing: set[int | None] = set()
    for planned in reversed(planned_missions):
        closes = any(
            planned.ends_with(won=won) or planned.leads_to(won=won) in closing for won in (True, False)
        )
        if not closes or planned.chapter != planned_missions[-1].chapter:
            break
        closing.add(planned.pk)
    return len(planned_missions) - len(closing)


def add(campaign: Campaign, mission: Mission, chapter: int = 0) -> PlannedMission:
    """Adds a mission at the end of that chapter, or else as late as the story can still come to it."""
    with changing(campaign):
        if campaign.planned_missions.exclude(mission=mission).count() >= MOST_MISSIONS:
            raise Refused(_("A campaign holds %(most)s missions at most.") % {"most": MOST_MISSIONS})
        planned_missions = list(campaign.planned_missions.all())
        slot = {
            "position": 0,
            "chapter": chapter or (planned_missions[-1].chapter if planned_missions else 1),
        }
        planned, new = campaign.planned_missions.get_or_create(mission=mission, defaults=slot)
        if new:
            planned_missions.insert(
                len(planned_missions) if chapter else _before_the_finale(planned_missions), planned
            )
            _number(planned_missions)
        return planned


def write(campaign: Campaign, save: Callable[[], Mission]) -> PlannedMission:
    """Saves a mission, new or not, and makes sure that the campaign has it."""
    with changing(campaign):
        return add(campaign, save())


def remove(planned: PlannedMission) -> None:
    with changing(planned.campaign):
        if planned.campaign.stages.filter(mission=planned.mission).exists():
            raise Refused(_("A mission that has been played stays in the campaign."))
        naming = Q(if_won=planned) | Q(if_lost=planned) | Q(after=planned)
        if names := listed(planned.campaign.planned_missions.filter(naming).exclude(pk=planned.pk)):
            refusal = _("First change the missions that lead to this one or wait for it: %(names)s.")
            raise Refused(refusal % {"names": names})
        PlannedMission.objects.filter(pk=planned.pk).delete()
        _number(list(planned.campaign.planned_missions.all()))


def skip(planned: PlannedMission, *, skipped: bool) -> None:
    with changing(planned.campaign):
        PlannedMission.objects.filter(pk=planned.pk).update(skipped=skipped)


def move(planned: PlannedMission, position: int) -> None:
    """Moves a mission to a position, counting from 1. So a double click moves it once."""
    with changing(planned.campaign):
        planned_missions = list(planned.campaign.planned_missions.all())
        if planned in planned_missions:
            index = min(max(position, 1), len(planned_missions)) - 1
            planned.chapter = planned_missions[index].chapter
            planned_missions.remove(planned)
            planned_missions.insert(index, planned)
            _number(planned_missions)


def set_chapter(planned: PlannedMission, chapter: int) -> None:
    """Moves a mission to the end of an earlier chapter, or the start of a later one."""
    if not 1 <= chapter <= MOST_MISSIONS:
        raise Refused(_("A campaign holds %(most)s chapters at most.") % {"most": MOST_MISSIONS})
    with changing(planned.campaign):
        PlannedMission.objects.filter(pk=planned.pk).update(chapter=chapter)
        _number(list(planned.campaign.planned_missions.all()))


def copy(planned: PlannedMission) -> PlannedMission:
    """Copies a mission, to the end of the same chapter."""
    with changing(planned.campaign):
        return add(planned.campaign, copy_mission(planned.mission), planned.chapter)
