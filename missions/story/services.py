"""Changing a mission's story."""

from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from accounts.veils import library_of
from common.refusals import Refused
from missions.models import Mission
from missions.scenes.models import Deed
from missions.story.data import MOST_PRIZES, MissionStory, Prize


def check_crates(mission: Mission) -> None:
    """Refuses a find whose crate is gone, or holds another."""
    filled = set()
    for number in (prize.crate for prize in mission.story.prizes if prize.crate):
        if number > mission.crates:
            refusal = _("A reward is in crate %(number)s. Keep that crate, or change the reward first.")
            raise Refused(refusal % {"number": number})
        if number in filled:
            raise Refused(_("Crate %(number)s holds another reward already.") % {"number": number})
        filled.add(number)


@transaction.atomic
def save_story(mission: Mission, story: MissionStory, revision: int) -> Mission:
    if len(story.prizes) > MOST_PRIZES:
        raise Refused(_("A mission has room for %(most)s rewards at most.") % {"most": MOST_PRIZES})
    before, mission.story = mission.story, story
    try:
        check_crates(mission)
        mission.save_over(revision)
    except Refused:
        mission.story = before
        raise
    return mission


def new_key(mission: Mission) -> str:
    """It starts from the revision, so that a new prize is never taken for one that was given."""
    taken = {prize.key for prize in mission.story.prizes}
    return next(f"prize{n}" for n in count(mission.revision + 1) if f"prize{n}" not in taken)


def save_prize(mission: Mission, new: Prize, revision: int) -> None:
    """It takes the place of the one with its key, or else comes last."""
    by_key = {prize.key: prize for prize in (*mission.story.prizes, new)}
    save_story(mission, replace(mission.story, prizes=tuple(by_key.values())), revision)


def delete_prize(mission: Mission, key: str, revision: int) -> None:
    rest = tuple(prize for prize in mission.story.prizes if prize.key != key)
    save_story(mission, replace(mission.story, prizes=rest), revision)


def marks_noted_by(missions: list[Mission]) -> list[str]:
    """The marks that their scenes and results can note."""
    deeds = Deed.objects.filter(scene__mission__in=missions).exclude(mark="")
    results = (mark for one in missions for mark in (one.story.victory_mark, one.story.defeat_mark) if mark)
    return list(dict.fromkeys([*deeds.values_list("mark", flat=True), *results]))


def marks_in_library(owner: User | None) -> list[str]:
    missions = library_of(owner, Mission) if owner else Mission.ownerless()
    return sorted(marks_noted_by(list(missions.only("story_data"))))
