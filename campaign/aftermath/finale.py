"""A campaign as its finale tells it: how it ended, and who fell on the way (CAREER-6)."""

from collections import defaultdict
from typing import NamedTuple

from campaign.models import Campaign, Participant, PartySlot, Passage, Stage
from campaign.party.roster import Entry, portrait_url, roster
from campaign.story.addresses import for_members, for_the_screen
from characters.outings import Deeds, Outing

MOST_DEATHS_TOLD = 3


class Fallen(NamedTuple):
    slot: PartySlot
    portrait: str
    deaths: list[Participant]

    @property
    def latest(self) -> list[Participant]:
        return self.deaths[-MOST_DEATHS_TOLD:]


class Finale(NamedTuple):
    """`last` is the last stage that was fought, whose result is the campaign's ending."""

    last: Stage | None
    stages: int
    victories: int
    points: int
    fallen: list[Fallen]
    passage: Passage | None
    picture: str


def finale(campaign: Campaign, screen: str = "") -> Finale:
    fought = list(campaign.stages.exclude(form=Stage.Form.EPILOGUE).defer("briefing", "board", "account"))
    deaths: dict[PartySlot, list[Participant]] = defaultdict(list)
    died = Participant.objects.filter(stage__campaign=campaign, died=True).select_related(
        "slot__character", "stage"
    )
    for participant in died.order_by("slot__number", "stage__number"):
        deaths[participant.slot].append(participant)
    closing = campaign.stages.filter(finale=True).select_related("last_passage").last()
    passage = closing.last_passage if closing else None
    address = for_the_screen(screen) if screen else for_members(campaign.pk)
    return Finale(
        fought[-1] if fought else None,
        len(fought),
        sum(one.won for one in fought),
        sum(one.points for one in fought),
        [Fallen(slot, portrait_url(slot, screen), own) for slot, own in deaths.items()],
        passage,
        address(passage.picture) if passage else "",
    )


class Veteran(NamedTuple):
    """A serving character, with its best deed of the campaign and the sum of them all."""

    sheet: Entry
    best: str
    deeds: Deeds


def _worth(outing: Outing) -> tuple[bool, bool, int]:
    """What the master took the trouble to write comes first."""
    deeds = outing.deeds or Deeds()
    return bool(outing.line), bool(outing.best), deeds.dealt + deeds.healing


def veterans(campaign: Campaign, screen: str) -> list[Veteran]:
    outings: dict[int, list[Outing]] = defaultdict(list)
    for participant in Participant.objects.filter(stage__campaign=campaign).order_by("-stage__number"):
        outings[participant.slot_id].append(participant.outing)
    return [
        Veteran(
            sheet,
            max(outings[sheet.slot.pk], key=_worth, default=Outing()).best,
            sum((outing.deeds for outing in outings[sheet.slot.pk] if outing.deeds), Deeds()),
        )
        for sheet in roster(campaign, screen)
    ]
