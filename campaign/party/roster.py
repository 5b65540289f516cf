"""The party as pages show it."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.urls import reverse

from campaign.models import Campaign, PartySlot, Proposal
from characters.careers import Rank, rank_of
from characters.draft_changes import Change, changes
from characters.models.awards import family_of
from characters.services.sheets import portrait_of
from engine.core.hooks import Family
from engine.views.units import Tag, Values, view_sheet


class Entry(NamedTuple):
    slot: PartySlot
    values: Values
    portrait: str

    @property
    def rank(self) -> Rank:
        return rank_of(self.slot.character)

    @property
    def scars(self) -> list[Tag]:
        return [tag for tag in self.values.tags if family_of(tag) == Family.SCAR]

    @property
    def modifications(self) -> list[Tag]:
        held = (tag for weapon in self.values.weapons for tag in weapon.tags)
        return [tag for tag in held if tag.family != Family.ABILITY]


def portrait_at(campaign: int, number: int, tag: str) -> str:
    return tag and reverse("campaign:portrait", args=[campaign, number], query={"v": tag})


def portrait_on_screen(screen: str, number: int, tag: str) -> str:
    """The shared screen is not signed in, so its pictures go by its token."""
    return tag and reverse("campaign:screen_portrait", args=[screen, number], query={"v": tag})


def portrait_url(slot: PartySlot, screen: str = "") -> str:
    tag = slot.character.portrait_tag
    return (
        portrait_on_screen(screen, slot.number, tag)
        if screen
        else portrait_at(slot.campaign_id, slot.number, tag)
    )


def portrait_response(slot: PartySlot) -> HttpResponse:
    jpeg = portrait_of(slot.character)
    if jpeg is None:
        raise Http404
    return HttpResponse(jpeg, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=604800"})


def entry(slot: PartySlot, screen: str = "") -> Entry:
    return Entry(slot, view_sheet(slot.character.to_engine(slot.key)), portrait_url(slot, screen))


def roster(campaign: Campaign, screen: str = "") -> list[Entry]:
    return [entry(slot, screen) for slot in campaign.slots.serving().with_sheets()]


class Proposed(NamedTuple):
    proposal: Proposal
    values: Values
    changes: list[Change]
    portrait: str


def proposal_portrait_url(proposal: Proposal) -> str:
    if not Proposal.objects.filter(pk=proposal.pk, portrait__isnull=False).exists():
        return ""
    args = [proposal.member.campaign_id, proposal.pk]
    return reverse("campaign:proposal_portrait", args=args, query={"v": proposal.revision})


def _proposed(proposal: Proposal) -> Proposed:
    draft, modules = proposal.draft, proposal.member.campaign.house_rules.modules
    changed = list(changes(proposal.origin, draft, modules))
    return Proposed(proposal, view_sheet(draft.to_engine()), changed, proposal_portrait_url(proposal))


def proposed(proposals: QuerySet[Proposal]) -> list[Proposed]:
    return list(
        map(_proposed, proposals.select_related("member__user", "member__campaign").defer("portrait"))
    )
