"""One-time links: a seat for a new phone, or a second master."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import create_guest, register
from campaign.changes import changing
from campaign.models import Campaign, Member, Pass
from campaign.people.seats import grant_seats, require_present
from stratagems.owned import Refused


def open_passes() -> QuerySet[Pass]:
    working = Pass.objects.filter(expires_at__gt=timezone.now(), campaign__deleted_at=None)
    return working.select_related("campaign", "member__user")


def issue(campaign: Campaign, member: Member | None = None) -> Pass:
    """Asking twice gives the same link."""
    with changing(campaign):
        require_present(member)
        if member and member.is_master:
            raise Refused(_("A master gets back in by signing in."))
        campaign.passes.filter(expires_at__lte=timezone.now()).delete()
        return campaign.passes.get_or_create(member=member)[0]


def revoke(pass_: Pass) -> None:
    with changing(pass_.campaign):
        Pass.objects.filter(pk=pass_.pk).delete()


def _use_up(pass_: Pass) -> None:
    deleted, _kinds = open_passes().filter(pk=pass_.pk).delete()
    if not deleted:
        raise Refused(_("This link has been used already. Ask the master for a new one."))


def _hand_seat(member: Member, user: User) -> None:
    """The seat moves, rather than the device signing in as its holder, so the old device loses it."""
    campaign = member.campaign
    if twin := campaign.members.filter(user=user).exclude(pk=member.pk).first():
        if twin.is_master:
            raise Refused(_("You are a master here. Open this link on the player’s phone."))
        twin.places.update(player=member)
        twin.loans.update(lent_to=member)
        twin.delete()
    Member.objects.filter(pk=member.pk).update(user=user, join_key="")
    grant_seats(campaign)


def take_seat_back(pass_: Pass, user: User | None) -> User:
    assert pass_.member is not None
    with changing(pass_.campaign):
        _use_up(pass_)
        user = user or create_guest(pass_.member.user.name)
        _hand_seat(pass_.member, user)
        return user


def become_master(pass_: Pass, user: User) -> None:
    campaign = pass_.campaign
    with changing(campaign):
        if campaign.members.masters().filter(user=user).exists():
            raise Refused(_("You are a master here already. Send this link to the other person."))
        _use_up(pass_)
        campaign.members.update_or_create(user=user, defaults={"role": Member.Role.MASTER, "wish": None})
        campaign.passes.filter(member__user=user).delete()
        grant_seats(campaign)


@transaction.atomic
def become_master_with_new_account(pass_: Pass, name: str, password: str, guest: User | None) -> User:
    try:
        user = register(name, password, guest)
    except ValidationError as error:
        raise Refused(error.message) from None
    become_master(pass_, user)
    return user
