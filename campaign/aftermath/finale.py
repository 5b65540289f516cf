"""A campaign as its finale tells it: how it ended, and who fell on the way (CAREER-6)."""

from collections import defaultdict
from typing import NamedTuple

from campaign.models import Campaign, Participant, PartySlot, Stage
from campaign.party.roster import portrait_url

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


def finale(campaign: Campaign, screen: str = "") -> Finale:
    fought = list(campaign.stages.exclude(form=Stage.Form.EPILOGUE).defer("briefing", "board", "account"))
    deaths: dict[PartySlot, list[Participant]] = defaultdict(list)
    died = Participant.objects.filter(stage__campaign=campaign, died=True).select_related(
        "slot__character", "stage"
    )
    for participant in died.order_by("slot__number", "stage__number"):
        deaths[participant.slot].append(participant)
    return Finale(
        fought[-1] if fought else None,
        len(fought),
        sum(one.won for one in fought),
        sum(one.points for one in fought),
        [Fallen(slot, portrait_url(slot, screen), own) for slot, own in deaths.items()],
    )
