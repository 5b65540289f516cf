"""Phrases that the Markdown and the PDF share."""

from django.utils.translation import gettext as _

from campaign.history.careers import Standing
from campaign.history.chronicle import Chronicle, StageStory
from campaign.models import Participant, PartySlot, Reward, StagePrize
from campaign.story.journal import Entry
from characters.models import Award, Kind
from engine.data.goals import Goal


def score(book: Chronicle) -> str:
    wording = _("Chapter %(chapter)s. Victory points: %(points)s.")
    now = wording % {"chapter": book.track.chapter, "points": book.track.points}
    finished = [_("The campaign is finished.")] if book.campaign.finished else []
    return " ".join([now, *finished, *map(str, book.campaign.takeovers)])


def entry_title(entry: Entry) -> str:
    return " · ".join(filter(None, [entry.title, entry.only_for]))


def notes(slot: PartySlot) -> str:
    return ", ".join([slot.character.class_title, *([_("retired")] if slot.retired else [])])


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


def prize(won: StagePrize) -> str:
    return f"{won.slot}: {won}" + (f" ({won.target_name})" if won.target_name else "")


def death(participant: Participant) -> str:
    blow = participant.outing.blow
    return f"{participant}. {blow}" if blow and (blow.cause or blow.round) else str(participant)


def award(one: Award, own: Standing) -> str:
    """With where it came from, and its player's line."""
    named = f"{one.name} ({one.chosen})" if one.chosen else one.name
    return " · ".join(filter(None, [named, own.story(one), one.note and f"“{one.note}”"]))


def campaigns(own: Standing) -> list[str]:
    """Each campaign's part of a career that has more than one."""
    parts = own.career.parts if len(own.career.parts) > 1 else []
    return [
        f"{own.title(part)} · " + ", ".join(f"{title} {n}" for title, n in part.totals.figures)
        for part in parts
    ]


def career(own: Standing) -> list[tuple[str, list[str]]]:
    """A career's lists under their titles, but for those that are empty."""
    earned = (
        (str(kind.label), [award(one, own) for one in own.of_kind(kind)])
        for kind in (Kind.SCAR, Kind.PRESTIGE, Kind.MODIFICATION)
    )
    return [(title, items) for title, items in (*earned, (_("Campaigns"), campaigns(own))) if items]


def outcomes(told: StageStory) -> list[tuple[str, list[str]]]:
    """The stage's short lists under their titles, but for those that are empty."""
    lists = [
        (_("Goals"), [goal(one) for one in told.stage.known_goals]),
        (_("The fallen"), [death(participant) for participant in told.fallen]),
        (_("Best deeds"), [f"{one}: {one.outing.best}" for one in told.praised]),
        (_("Awards"), [*map(reward, told.rewards), *map(prize, told.prizes)]),
    ]
    return [(title, items) for title, items in lists if items]
