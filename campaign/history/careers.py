"""A career as one campaign shows it: the character's own, and how it stands there (CAREER-5)."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from campaign.aftermath.rewards_due import first_toward_prestige
from campaign.models import Campaign, PartySlot
from characters.careers import RANKS, Career, Part, Rank, career_of, rank_of
from characters.history_entries import HistoryEntry
from characters.models import Award, Kind
from characters.services.history import history_of


class Stake(StrEnum):
    """Whether the next prestige of this campaign can still be earned."""

    OPEN = "open"
    LOST = "lost"
    NONE = "none"


@dataclass(frozen=True)
class Standing:
    """`lost_in` is the number of the stage whose death cost the prestige."""

    slot: PartySlot
    career: Career
    rank: Rank
    stake: Stake
    lost_in: int = 0

    @property
    def prestige(self) -> str:
        by_chapter = self.slot.campaign.house_rules.prestige_when == "chapter"
        if self.stake == Stake.LOST and by_chapter:
            return _("No prestige in this chapter: fell in stage %(stage)s.") % {"stage": self.lost_in}
        if self.stake == Stake.LOST:
            return _("No prestige in this campaign: fell in stage %(stage)s.") % {"stage": self.lost_in}
        if self.stake == Stake.NONE:
            return ""
        if by_chapter:
            return _("Prestige is at stake: it takes ending the chapter without dying.")
        return _("Prestige is at stake: it takes ending the campaign without dying.")

    @property
    def figures(self) -> list[tuple[str, int]]:
        return self.career.totals.figures

    @property
    def awards(self) -> list[Award]:
        return list(self.slot.character.awards.all())

    def of_kind(self, kind: Kind) -> list[Award]:
        return [award for award in self.awards if award.kind == kind]

    def story(self, award: Award) -> str:
        """Where an award came from, for a book about this campaign, which need not be named again."""
        campaign = self.slot.campaign
        own = (stage.fought for part in self.career.parts if is_of(part, campaign) for stage in part.stages)
        return award.story(within={campaign.name, *(fought.campaign for fought in own)})

    def title(self, part: Part) -> str:
        """This campaign may have been renamed since."""
        return self.slot.campaign.name if is_of(part, self.slot.campaign) else part.last.campaign


def is_of(part: Part, campaign: Campaign) -> bool:
    return part.last.began == campaign.created_at


def standing(slot: PartySlot, history: list[HistoryEntry] | None = None) -> Standing:
    """`history` saves a query where it has been read already."""
    campaign, rank = slot.campaign, rank_of(slot.character)
    career = career_of([line for line, _at in history_of(slot.character)] if history is None else history)
    if campaign.finished or slot.retired or rank.level >= RANKS:
        return Standing(slot, career, rank, Stake.NONE)
    own = (stage.fought for part in career.parts if is_of(part, campaign) for stage in part.stages)
    deaths = [fought for fought in own if fought.died]
    first = first_toward_prestige(campaign.stages.done(), campaign.house_rules.prestige_when)
    lost_in = next((fought.stage for fought in deaths if fought.stage >= first), 0)
    return Standing(slot, career, rank, Stake.LOST if lost_in else Stake.OPEN, lost_in)
