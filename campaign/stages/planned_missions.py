"""The campaign's missions, in order. Victory points lock none of them (CAMP-6)."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.changes import changing
from campaign.models import Campaign, Leg
from common.refusals import Refused
from missions.fitting import PREFETCHED, Fit, fit
from missions.models import Mission
from missions.services import copy_mission

MOST_MISSIONS = 100


class Progress(NamedTuple):
    leg: Leg
    played: int
    won: bool


def progress(campaign: Campaign) -> list[Progress]:
    stages = list(campaign.stages.done())
    found = []
    for leg in campaign.legs.select_related("mission"):
        own = [stage for stage in stages if stage.mission_id == leg.mission_id]
        found.append(Progress(leg, len(own), any(stage.won for stage in own)))
    return found


def fits(campaign: Campaign, legs: list[Leg]) -> dict[Leg, Fit]:
    """How each mission fits the squad that would set out now, and the house rules."""
    size = campaign.places.serving().filter(resting=False).count()
    missions = Mission.objects.prefetch_related(*PREFETCHED).in_bulk([leg.mission_id for leg in legs])
    return {leg: fit(missions[leg.mission_id], size, campaign.house_rules) for leg in legs}


def fit_of(leg: Leg) -> Fit:
    return fits(leg.campaign, [leg])[leg]


def to_play(campaign: Campaign) -> list[Leg]:
    """Those neither played nor skipped: a defeat moves the story on too."""
    return [one.leg for one in progress(campaign) if not (one.played or one.leg.skipped)]


def next_leg(campaign: Campaign) -> Leg | None:
    return next(iter(to_play(campaign)), None)


def _number(legs: list[Leg]) -> None:
    """Chapters come in order, and the missions of each keep theirs."""
    for position, leg in enumerate(sorted(legs, key=lambda leg: leg.chapter), 1):
        leg.position = position
    Leg.objects.bulk_update(legs, ["position", "chapter"])


def add(campaign: Campaign, mission: Mission, chapter: int = 0) -> Leg:
    """At the end of that chapter, or of the last one."""
    with changing(campaign):
        if campaign.legs.exclude(mission=mission).count() >= MOST_MISSIONS:
            raise Refused(_("A campaign holds %(most)s missions at most.") % {"most": MOST_MISSIONS})
        legs = list(campaign.legs.all())
        place = {"position": 0, "chapter": chapter or (legs[-1].chapter if legs else 1)}
        leg, new = campaign.legs.get_or_create(mission=mission, defaults=place)
        if new:
            _number([*legs, leg])
        return leg


def write(campaign: Campaign, save: Callable[[], Mission]) -> Leg:
    """Saves a mission, new or not, and makes sure that the campaign has it."""
    with changing(campaign):
        return add(campaign, save())


def remove(leg: Leg) -> None:
    with changing(leg.campaign):
        if leg.campaign.stages.filter(mission=leg.mission).exists():
            raise Refused(_("A mission that has been played stays in the campaign."))
        Leg.objects.filter(pk=leg.pk).delete()
        _number(list(leg.campaign.legs.all()))


def skip(leg: Leg, *, skipped: bool) -> None:
    with changing(leg.campaign):
        Leg.objects.filter(pk=leg.pk).update(skipped=skipped)


def move(leg: Leg, position: int) -> None:
    """Positions count from 1. Naming the place to end in makes a double click move it once."""
    with changing(leg.campaign):
        legs = list(leg.campaign.legs.all())
        if leg in legs:
            index = min(max(position, 1), len(legs)) - 1
            leg.chapter = legs[index].chapter
            legs.remove(leg)
            legs.insert(index, leg)
            _number(legs)


def set_chapter(leg: Leg, chapter: int) -> None:
    """It goes last in an earlier chapter, or first in a later one."""
    if not 1 <= chapter <= MOST_MISSIONS:
        raise Refused(_("A campaign holds %(most)s chapters at most.") % {"most": MOST_MISSIONS})
    with changing(leg.campaign):
        Leg.objects.filter(pk=leg.pk).update(chapter=chapter)
        _number(list(leg.campaign.legs.all()))


def copy(leg: Leg) -> Leg:
    """The copy goes last in the same chapter."""
    with changing(leg.campaign):
        return add(leg.campaign, copy_mission(leg.mission), leg.chapter)
