"""Joining a campaign, and the master's say over who stays."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.guests import NameOfAGuest, delete_if_unused
from accounts.models import User, new_token
from accounts.services import create_guest
from campaign.changes import changing
from campaign.models import Campaign, Member, PartySlot
from campaign.models.campaigns import new_code
from campaign.people.seat_recovery import changing_seats, return_seats
from campaign.people.seats import grant_seats, redraw_battle, require_free, require_present
from campaign.people.sharing import copy_ahead, take_copies
from common.refusals import Refused, require_free_name
from engine.names import is_taken

MOST_MEMBERS = 30
DOUBLE_TAP = timedelta(minutes=1)


def join(campaign: Campaign, who: User | str, slot: PartySlot | None = None, *, key: str = "") -> Member:
    """Adds somebody to the campaign.

    `who` is a user, or the name of a new guest. Joining again changes nothing.
    """
    with changing(campaign):
        if known := _known(campaign, who, key):
            return known
        _require_room(campaign.members.filter(claim=None).count())
        if slot:
            require_free(slot)
        if isinstance(who, str):
            if is_taken(who, map(str, campaign.members.seated_guests())):
                raise NameOfAGuest(who)
            require_free_name(who, campaign.members.filter(claim=None).values_list("user__name", flat=True))
        user = create_guest(who) if isinstance(who, str) else who
        member = campaign.members.create(
            user=user, role=Member.Role.WAITING, wish=slot, join_key=key if isinstance(who, str) else ""
        )
        if campaign.admits_each:
            redraw_battle(campaign)
        else:
            _seat(member)
        return member


def claim_seat(seat: Member, visitor: User | None, *, key: str = "") -> Member:
    """Asks for a guest's seat back. Whoever asks waits for the master, since anybody can pick a name."""
    campaign = seat.campaign
    with changing(campaign):
        if known := _known(campaign, visitor or seat.user.name, key):
            return known
        require_present(seat)
        _require_room(campaign.members.exclude(claim=None).count())
        user, key = (visitor, "") if visitor else (create_guest(seat.user.name), key)
        redraw_battle(campaign)
        return campaign.members.create(user=user, role=Member.Role.WAITING, claim=seat, join_key=key)


def _require_room(taken: int) -> None:
    if taken >= MOST_MEMBERS:
        raise Refused(_("This table is full: it seats %(most)s people.") % {"most": MOST_MEMBERS})


def _known(campaign: Campaign, who: User | str, key: str) -> Member | None:
    if isinstance(who, User):
        return campaign.members.filter(user=who).first()
    just_now = campaign.members.filter(joined_at__gte=timezone.now() - DOUBLE_TAP)
    return just_now.filter(join_key=key, user__name=who).first() if key else None


def _seat(member: Member) -> None:
    if member.wish_id:
        PartySlot.objects.serving().filter(pk=member.wish_id, player=None).update(player=member)
    member.role, member.wish = Member.Role.PLAYER, None
    member.save(update_fields=["role", "wish"])
    grant_seats(member.campaign)


def admit(member: Member, master: User) -> None:
    with changing_seats(member.claim or member, master):
        waiting = member.campaign.members.waiting().filter(pk=member.pk).first()
        if waiting and waiting.claim:
            if not waiting.claim.user.is_guest:
                raise Refused(
                    _("%(name)s has a password, and gets back in by signing in.") % {"name": waiting.claim}
                )
            return_seats(waiting.claim.user, waiting.user, master)
        elif waiting:
            _seat(waiting)
        redraw_battle(member.campaign)


def stop_waiting(member: Member) -> None:
    with changing(member.campaign):
        if Member.objects.waiting().filter(pk=member.pk).delete()[0]:
            delete_if_unused(member.user)
            redraw_battle(member.campaign)


def remove(member: Member) -> None:
    """Removes a member. Their characters stay in the party, free to be taken."""
    campaign = member.campaign
    if member.user_id != campaign.owner_id:
        copy_ahead(campaign, member.user, campaign.owner)
    with changing(campaign):
        if member.user_id == campaign.owner_id:
            raise Refused(_("The master who created the campaign cannot be removed."))
        if found := campaign.members.filter(pk=member.pk).first():
            if found.is_waiting:
                stop_waiting(found)
            else:
                unseat(found, removed=True)


def unseat(member: Member, *, removed: bool) -> None:
    """Deletes a membership.

    After somebody is `removed` newcomers must wait, since the invitation is no secret.
    """
    campaign = member.campaign
    if member.is_organiser:
        # They have seen every link that is still open, and could come back by one.
        campaign.passes.all().delete()
    member.delete()
    if removed:
        Campaign.with_deleted.filter(pk=campaign.pk).update(admits_each=True)
    take_copies(Campaign.with_deleted.get(pk=campaign.pk))
    grant_seats(campaign)


def set_admission(campaign: Campaign, *, admits_each: bool) -> None:
    with changing(campaign):
        campaign.admits_each = admits_each
        campaign.save(update_fields=["admits_each"])


def replace_invitation(campaign: Campaign) -> None:
    with changing(campaign):
        campaign.invitation, campaign.code = new_token(), new_code()
        campaign.save(update_fields=["invitation", "code"])


def replace_screen(campaign: Campaign) -> None:
    with changing(campaign):
        campaign.screen = new_token()
        campaign.save(update_fields=["screen"])
