"""A finished campaign goes on in a new one, with nobody joining again (CAREER-7)."""

import re

from django.utils.translation import gettext as _

from campaign.changes import changing
from campaign.models import Campaign, Member, PartySlot
from campaign.models.campaigns import NAME_LENGTH
from campaign.party.services import enlist
from campaign.people.members import replace_invitation, replace_screen
from campaign.people.seats import grant_seats
from common.refusals import Refused

_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_KEPT = ("owner", "rules", "modifications", "scars", "prestige", "admits_each")
_LINKS = ("invitation", "code", "screen")


def sequel_for(member: Member) -> Campaign | None:
    """The campaign's sequel, if this person has a seat in it."""
    if not member.campaign.finished:
        return None
    return member.campaign.sequels.filter(members__user=member.user).first()


def _next_name(name: str) -> str:
    numbered = re.fullmatch(rf"(.+) ({'|'.join(_NUMERALS[:-1])})", name)
    stem, numeral = (numbered[1], _NUMERALS[_NUMERALS.index(numbered[2]) + 1]) if numbered else (name, "II")
    return f"{stem[: NAME_LENGTH - len(numeral) - 1]} {numeral}"


def _with_its_links(campaign: Campaign) -> Campaign:
    """The sequel takes them over, so the TV follows by itself and a printed invitation still holds."""
    columns = {name: getattr(campaign, name) for name in (*_KEPT, *_LINKS)}
    replace_invitation(campaign)
    replace_screen(campaign)
    return Campaign.objects.create(name=_next_name(campaign.name), prequel=campaign, **columns)


def begin(master: Member) -> tuple[Campaign, list[PartySlot]]:
    """The sequel, and the characters that stay behind because they are in another campaign by now.

    Beginning it again gives the same one.
    """
    campaign = master.campaign
    with changing(campaign):
        if not campaign.finished:
            raise Refused(_("A sequel begins when the campaign is finished."))
        if sequel := sequel_for(master):
            return sequel, []
        if campaign.sequels.exists():
            raise Refused(_("This campaign has a sequel already."))
        sequel, busy = _with_its_links(campaign), []
        seats = {
            member.pk: sequel.members.create(user=member.user, role=member.role)
            for member in campaign.members.exclude(role=Member.Role.WAITING)
        }
        for slot in list(campaign.slots.serving()):
            veteran = slot.veteran or slot.character
            if veteran.slots.filter(current=True).exists():
                busy.append(slot)
                continue
            joined = enlist(sequel, veteran, slot.number)
            joined.player = seats.get(slot.player_id or 0)
            joined.save(update_fields=["player"])
        grant_seats(sequel)
        return sequel, busy
