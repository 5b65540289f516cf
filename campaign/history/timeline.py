"""The history as its page shows it: the whole campaign's figures, and a page of its stages."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.http import QueryDict
from django.urls import reverse

from battles.log import Line
from campaign.history.chronicle import StageStory, chronicle
from campaign.history.exports import is_large
from campaign.history.plots import Plot
from campaign.models import Member, PartySlot, Stage
from campaign.stages.points import Track
from campaign.story.journal import Entry, reader_of
from common import child_process
from common.paging import Page, page_of
from common.search import matches, query_in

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
    # By the stage's number, the lines of its log that the search has found.
    in_the_logs: dict[int, list[Line]]

    @property
    def unfolded(self) -> Stage | None:
        """The stage that is told in full: the latest, or the only one that a search finds."""
        return self.page.items[0].stage if len(self.page.items) == 1 else self.latest

    @property
    def chapters(self) -> list[tuple[Entry, list[tuple[StageStory, list[Line]]]]]:
        return [
            (self.headings[n], [(one, self.in_the_logs[one.stage.number]) for one in told])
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


def _lines_with(query: str, told: StageStory) -> list[Line]:
    """All the words must be in one line, since a whole log has nearly every word somewhere."""
    lines = told.story.lines_for_a_screen(told.seat) if told.story else []
    return [line for line in lines if matches(query, line.text)]


def _timeline(member: Member, asked: QueryDict) -> Timeline:
    book, query = chronicle(member.campaign, reader_of(member)), query_in(asked)
    latest = book.stages[-1].stage if book.stages else None
    lines = {told.stage.number: _lines_with(query, told) for told in book.stages if query}
    found = [
        told for told in book.stages if not query or lines[told.stage.number] or matches(query, *_words(told))
    ]
    page = page_of(asked, found, STAGES_TO_A_PAGE)
    headings = {told.before.chapter: book.chapter(told.before.chapter) for told in page.items}
    opening = book.opening if page.items[:1] == book.stages[:1] else []
    shown = {told.stage.number: lines.get(told.stage.number, []) for told in page.items}
    return Timeline(
        book.track, book.slots, book.points, book.dice, latest, page, query, opening, headings, shown
    )


def timeline(member: Member, asked: QueryDict) -> Timeline:
    """A search words every log, which takes as long as an export."""
    large = is_large(member.campaign, times=1 if query_in(asked) else 3)
    return child_process.run(_timeline, member, asked, apart=large)
