"""Joining a campaign, and the master's say over who stays."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User, new_token
from accounts.services import create_guest
from campaign.changes import changing
from campaign.models import Campaign, Member, Place
from campaign.models.campaigns import new_code
from campaign.people.seats import grant_seats, require_free
from stratagems.owned import Refused

MOST_MEMBERS = 30
DOUBLE_TAP = timedelta(minutes=1)


def join(campaign: Campaign, who: User | str, place: Place | None = None, *, key: str = "") -> Member:
    """`who` is a user, or the name of a new guest. Joining again changes nothing."""
    with changing(campaign):
        if known := _known(campaign, who, key):
            return known
        if campaign.members.count() >= MOST_MEMBERS:
            raise Refused(_("This table is full: it seats %(most)s people.") % {"most": MOST_MEMBERS})
        if place:
            require_free(place)
        user = create_guest(who) if isinstance(who, str) else who
        member = campaign.members.create(
            user=user, role=Member.Role.WAITING, wish=place, join_key=key if isinstance(who, str) else ""
        )
        if not campaign.admits_each:
            _seat(member)
        return member


def _known(campaign: Campaign, who: User | str, key: str) -> Member | None:
    if isinstance(who, User):
        return campaign.members.filter(user=who).first()
    just_now = campaign.members.filter(joined_at__gte=timezone.now() - DOUBLE_TAP)
    return just_now.filter(join_key=key, user__name=who).first() if key else None


def _seat(member: Member) -> None:
    if member.wish_id:
        Place.objects.serving().filter(pk=member.wish_id, player=None).update(player=member)
    member.role, member.wish = Member.Role.PLAYER, None
    member.save(update_fields=["role", "wish"])
    grant_seats(member.campaign)


def admit(member: Member) -> None:
    with changing(member.campaign):
        if waiting := Member.objects.filter(pk=member.pk, role=Member.Role.WAITING).first():
            _seat(waiting)


def remove(member: Member) -> None:
    """Their characters stay in the party, free to be taken."""
    campaign = member.campaign
    with changing(campaign):
        if member.user_id == campaign.owner_id:
            raise Refused(_("The master who created the campaign cannot be removed."))
        Member.objects.filter(pk=member.pk).delete()
        if member.is_master:
            # They have seen every link that is still open, and could come back by one.
            campaign.passes.all().delete()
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
