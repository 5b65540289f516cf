"""What the templates of the ceremony are given, on a member's page or on the shared screen."""

from typing import Any, NamedTuple

from campaign.aftermath.ceremony import About, ceremony
from campaign.aftermath.finale import finale
from campaign.aftermath.outings import history_line
from campaign.aftermath.rows import Row, rows
from campaign.models import Member, Passage, Stage
from campaign.party.roster import Entry, entry
from campaign.prizes.cards import cards_of, known_to
from campaign.stages.points import chapters_opened, track_after
from campaign.story.addresses import for_members, for_the_screen
from characters.careers import Totals, career_of
from characters.services.history import history_of
from engine.data.battle import Ending
from rulebook.log_lines import ENDINGS


def how_it_ended(stage: Stage) -> str:
    """That the master called the end tells nothing."""
    return str(ENDINGS[Ending(stage.ending)]) if stage.ending not in ("", Ending.CALLED) else ""


class CareerSoFar(NamedTuple):
    totals: Totals
    sheet: Entry


def _career(stage: Stage, row: Row) -> CareerSoFar | None:
    """With this stage. It is told of a survivor of whom the stage itself has nothing to say."""
    if row.participant is None or row.participant.died or row.participant.outing.best:
        return None
    lines = [line for line, _at in history_of(row.slot.character)]
    return CareerSoFar(career_of([*lines, history_line(stage, row.participant)]).totals, entry(row.slot))


def telling(stage: Stage, member: Member | None) -> dict[str, Any]:
    told, party = ceremony(stage), rows(stage, member)
    spotlit = next((row for row in party if row.slot == told.now.slot), None)
    campaign = stage.campaign
    address = for_members(campaign.pk) if member else for_the_screen(campaign.screen)
    prizes, opened = cards_of(known_to(member, stage), member, address), chapters_opened(stage)
    number = told.now.chapter or (opened[-1] if opened else 0)
    chapter = campaign.passages.filter(kind=Passage.Kind.CHAPTER, chapter=number).first() if number else None
    return {
        "prizes": prizes,
        "spotlit_prize": next((card for card in prizes if card.won == told.now.prize), None),
        "chapter": {"number": number, "passage": chapter, "picture": chapter and address(chapter.picture)},
        "stage": stage,
        "ceremony": told,
        "rows": party,
        "spotlit": spotlit,
        "career": _career(stage, spotlit) if spotlit and told.now.about == About.CHARACTER else None,
        "finale": finale(stage.campaign, "" if member else stage.campaign.screen) if stage.finale else None,
        "ending": how_it_ended(stage),
        "reckoning": stage.status == Stage.Status.RECKONING,
        "track": track_after(stage),
        "new_chapter": bool(opened),
    }
