"""The history and a career as pages show them: the whole campaign's figures, and a page of its stages."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from django.http import QueryDict
from django.urls import reverse

from campaign.history import careers
from campaign.history.chronicle import StageStory, chronicle
from campaign.history.exports import is_large, seat_of
from campaign.history.plots import Plot, dice_plot
from campaign.models import Member, PartySlot, Stage
from campaign.stages.points import Track
from characters.models import Award
from common import child_process
from common.paging import Page, page_of
from common.search import search

STAGES_TO_A_PAGE = 12
OUTINGS_TO_A_PAGE = 100


class Timeline(NamedTuple):
    track: Track
    slots: list[PartySlot]
    points: Plot | None
    dice: list[Plot]
    latest: Stage | None
    page: Page
    query: str

    @property
    def unfolded(self) -> Stage | None:
        """The stage that is told in full: the latest, or the only one that a search finds."""
        return self.page.items[0].stage if len(self.page.items) == 1 else self.latest

    @property
    def chapters(self) -> list[tuple[int, list[StageStory]]]:
        return [(n, list(told)) for n, told in groupby(self.page.items, lambda told: told.before.chapter)]


class CareerPage(NamedTuple):
    figures: list[tuple[str, int]]
    scars: list[Award]
    honours: list[Award]
    dice: Plot | None
    page: Page


def address_of(stage: Stage) -> str:
    """The URL of a stage in the history."""
    earlier_pages = (stage.number - 1) // STAGES_TO_A_PAGE
    query = {"page": earlier_pages + 1} if earlier_pages else None
    return reverse(
        "campaign:history", args=[stage.campaign_id], query=query, fragment=f"stage-{stage.number}"
    )


def _words(told: StageStory) -> Iterator[object]:
    """What finds a stage: only what the page tells this reader of it."""
    stage = told.stage
    yield from (stage, told.result, stage.account, stage.briefing, *told.fallen)
    yield from (goal.name for goal in stage.known_goals)
    yield from (f"{reward.slot} {reward.name}" for reward in told.rewards)
    yield from (moment.text for _round, moments in told.turning_points for moment in moments)


def _timeline(member: Member, asked: QueryDict) -> Timeline:
    book = chronicle(member.campaign, seat_of(member))
    latest = book.stages[-1].stage if book.stages else None
    found = search(asked, book.stages, _words, STAGES_TO_A_PAGE)
    return Timeline(book.track, book.slots, book.points, book.dice, latest, found.page, found.query)


def _career(member: Member, slot: PartySlot, asked: QueryDict) -> CareerPage:
    book = chronicle(member.campaign, seat_of(member))
    career, thrown = careers.career(book, slot), book.faces.get(slot.key)
    # The page tells of no log, and they would be most of what another process sends back.
    outings = (outing._replace(told=replace(outing.told, story=None)) for outing in career.outings)
    dice = dice_plot(str(slot), thrown) if thrown else None
    page = page_of(asked, outings, OUTINGS_TO_A_PAGE)
    return CareerPage(career.figures, career.scars, career.honours, dice, page)


def timeline(member: Member, asked: QueryDict) -> Timeline:
    return child_process.run(_timeline, member, asked, apart=is_large(member.campaign, times=3))


def career(member: Member, slot: PartySlot, asked: QueryDict) -> CareerPage:
    return child_process.run(_career, member, slot, asked, apart=is_large(member.campaign, times=3))
