"""Phrases that the Markdown and the PDF share."""

from django.utils.translation import gettext as _

from campaign.history.chronicle import Chronicle, StageStory
from campaign.models import PartySlot, Reward
from engine.data.setup import Goal
from rulebook.names import rule_name


def score(book: Chronicle) -> str:
    wording = _("Chapter %(chapter)s. Victory points: %(points)s.")
    now = wording % {"chapter": book.track.chapter, "points": book.track.points}
    return " ".join([now, _("The campaign is finished.")]) if book.campaign.finished else now


def chapter(number: int) -> str:
    return _("Chapter %(chapter)s") % {"chapter": number}


def notes(slot: PartySlot) -> str:
    return ", ".join([rule_name(slot.character.class_id), *([_("retired")] if slot.retired else [])])


def goal(one: Goal) -> str:
    wording = _("%(goal)s: achieved, %(points)s VP") if one.done else _("%(goal)s: not achieved")
    return wording % {"goal": one.name, "points": one.points}


def points(told: StageStory) -> str:
    if not (told.over and told.stage.goals):
        return ""
    wording = _("Victory points: %(points)s, for a total of %(total)s.")
    return wording % {"points": told.stage.points, "total": told.after.points}


def reward(one: Reward) -> str:
    return f"{one.slot}: {one.name}" + (f" ({one.detail})" if one.detail else "")


def outcomes(told: StageStory) -> list[tuple[str, list[str]]]:
    """The stage's short lists under their titles, but for those that are empty."""
    lists = [
        (_("Goals"), [goal(one) for one in told.stage.known_goals]),
        (_("The fallen"), [str(participant) for participant in told.fallen]),
        (_("Awards"), [reward(one) for one in told.rewards]),
    ]
    return [(title, items) for title, items in lists if items]
