"""The story as the campaign's page and the shared screen show it between stages."""

from typing import Any, NamedTuple

from campaign.models import Campaign, Member
from campaign.prizes.cards import waiting_for
from campaign.story.addresses import Address, for_members
from campaign.story.drawing import drawing
from campaign.story.journal import Entry, Sort, journal, reader_of
from campaign.story.road import Road
from engine.data.commands import SPECTATOR


class Leaf(NamedTuple):
    """An entry of the journal, with the address of its picture. `lit` is on the shared screen."""

    entry: Entry
    picture: str
    lit: bool = False


def leaves(campaign: Campaign, entries: list[Entry], address: Address) -> list[Leaf]:
    return [
        Leaf(one, address(one.picture), one.key == campaign.spotlight and not one.only_for) for one in entries
    ]


def in_the_spotlight(campaign: Campaign, address: Address) -> Leaf | None:
    told = leaves(campaign, journal(campaign, SPECTATOR), address) if campaign.spotlight else []
    return next((leaf for leaf in told if leaf.lit), None)


def overview(member: Member, road: Road) -> dict[str, Any]:
    """`news` is what has been told since the last battle."""
    campaign, address = member.campaign, for_members(member.campaign_id)
    told, latest = leaves(campaign, journal(campaign, reader_of(member)), address), campaign.stages.count()
    between_stages = (Sort.PREMISE, Sort.CHAPTER, Sort.HANDOUT)
    return {
        "news": [
            leaf
            for leaf in told
            if leaf.lit or (leaf.entry.stage == latest and leaf.entry.sort in between_stages)
        ],
        "announced": road.announced,
        "road": None if road.is_flat or not member.is_master else drawing(road),
        "behind": []
        if road.is_flat or member.is_master
        else campaign.stages.done().exclude(mission=None).defer("briefing", "board", "account"),
        "waiting_prizes": waiting_for(member) if latest and not campaign.finished else [],
    }
