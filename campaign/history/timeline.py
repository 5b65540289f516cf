"""The history as its page shows it: the whole campaign's figures, and a page of its stages."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.http import QueryDict
from django.urls import reverse

from campaign.history.chronicle import StageStory, chronicle
from campaign.history.exports import is_large
from campaign.history.plots import Plot
from campaign.models import Member, PartySlot, Stage
from campaign.stages.points import Track
from campaign.story.journal import Entry, reader_of
from common import child_process
from common.paging import Page
from common.search import search

STAGES_TO_A_PAGE = 12


class Timeline(NamedTuple):
    track: Track
    slots: list[PartySlot]
    points: Plot | None
    dice: list[Plot]
    latest: Stage | None
    page: Page
    query: str
    opening: list[Entry]
    headings: dict[int, Entry]

    @property
    def unfolded(self) -> Stage | None:
        """The stage that is told in full: the latest, or the only one that a search finds."""
        return self.page.items[0].stage if len(self.page.items) == 1 else self.latest

    @property
    def chapters(self) -> list[tuple[Entry, list[StageStory]]]:
        return [
            (self.headings[n], list(told))
            for n, told in groupby(self.page.items, lambda told: told.before.chapter)
        ]


def address_at(campaign: int, number: int) -> str:
    earlier_pages = (number - 1) // STAGES_TO_A_PAGE
    query = {"page": earlier_pages + 1} if earlier_pages else None
    return reverse("campaign:history", args=[campaign], query=query, fragment=f"stage-{number}")


def address_of(stage: Stage) -> str:
    """The URL of a stage in the history."""
    return address_at(stage.campaign_id, stage.number)


def _words(told: StageStory) -> Iterator[object]:
    """What finds a stage: only what the page tells this reader of it."""
    stage = told.stage
    yield from (stage, told.result, stage.account, stage.briefing, *told.fallen)
    yield from (participant.outing.best for participant in told.praised)
    yield from (f"{one.title} {one.text}" for one in told.entries)
    yield from told.prizes
    yield from (goal.name for goal in stage.known_goals)
    yield from (f"{reward.slot} {reward.name}" for reward in told.rewards)
    yield from (moment.text for _round, moments in told.turning_points for moment in moments)


def _timeline(member: Member, asked: QueryDict) -> Timeline:
    book = chronicle(member.campaign, reader_of(member))
    latest = book.stages[-1].stage if book.stages else None
    found = search(asked, book.stages, _words, STAGES_TO_A_PAGE)
    headings = {told.before.chapter: book.chapter(told.before.chapter) for told in found.page.items}
    opening = book.opening if found.page.items[:1] == book.stages[:1] else []
    return Timeline(
        book.track, book.slots, book.points, book.dice, latest, found.page, found.query, opening, headings
    )


def timeline(member: Member, asked: QueryDict) -> Timeline:
    return child_process.run(_timeline, member, asked, apart=is_large(member.campaign, times=3))
