"""A player proposes a character, and the master approves it or turns it down."""

import msgspec
from django.utils.translation import gettext as _

from campaign.changes import changing, require_unfinished
from campaign.models import Member, PartySlot, Proposal
from campaign.party import services
from campaign.people import seats
from characters.drafts import Draft
from characters.services.sheets import save_character, set_portrait
from common.refusals import Refused, Stale


def propose(
    member: Member, template: Draft, draft: Draft, revision: int = 0, portrait: bytes | None = None
) -> Proposal:
    """Saves a player's one proposal. `revision` is that of the one they were changing, or 0 for a first."""
    with changing(member.campaign):
        require_unfinished(member.campaign)
        seats.require_present(member)
        services.require_new_name(member.campaign, draft.name)
        proposal = Proposal.objects.filter(member=member).first() or Proposal(member=member)
        if proposal.revision != revision:
            if proposal.pk and proposal.draft == draft and not proposal.declined:
                return proposal
            raise Stale
        proposal.template, proposal.sheet = msgspec.to_builtins(template), msgspec.to_builtins(draft)
        proposal.portrait = portrait or proposal.portrait
        proposal.revision, proposal.declined, proposal.reply = revision + 1, False, ""
        proposal.save()
        return proposal


def withdraw(member: Member) -> None:
    with changing(member.campaign):
        Proposal.objects.filter(member=member).delete()


def _as_seen(proposal: Proposal, revision: int) -> Proposal:
    if seen := Proposal.objects.filter(pk=proposal.pk, revision=revision, declined=False).first():
        return seen
    raise Refused(_("This proposal has just changed. Look at it again."))


def approve(proposal: Proposal, revision: int, *, retiring: PartySlot | None = None) -> PartySlot:
    """The character joins the party, played by whoever built it. `retiring` makes room for it."""
    member = proposal.member
    campaign = member.campaign
    with changing(campaign):
        proposal = _as_seen(proposal, revision)
        if retiring:
            services.retire(retiring)
        services.require_new_name(campaign, proposal.draft.name)
        character = save_character(*proposal.draft.build(campaign.owner))
        if proposal.portrait:
            set_portrait(character, bytes(proposal.portrait))
        slot = services.enlist(campaign, character)
        seats.take(member, slot)
        proposal.delete()
        return slot


def decline(proposal: Proposal, revision: int, reply: str = "") -> None:
    """Turns a proposal down. The player can change it and send it again."""
    with changing(proposal.member.campaign):
        proposal = _as_seen(proposal, revision)
        proposal.declined, proposal.reply = True, reply
        proposal.save()
