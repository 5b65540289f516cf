"""One-time links: a seat for a new phone, or a second master."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.guests import delete_if_unused
from accounts.models import User
from accounts.services import create_guest, register
from campaign.changes import changing
from campaign.models import Campaign, Member, Pass
from campaign.people.seat_recovery import changing_seats, return_seats
from campaign.people.seats import grant_seats, require_present
from common.refusals import Refused

REPEAT = timedelta(hours=1)


def open_passes(browser: str = "") -> QuerySet[Pass]:
    """The unused links and, for an hour, any that this browser has used: it may have had no answer."""
    working = Pass.objects.filter(expires_at__gt=timezone.now(), campaign__deleted_at=None)
    return working.filter(used_by__in=("", browser)).select_related("campaign", "member__user")


def issue(campaign: Campaign, member: Member | None = None, issuer: User | None = None) -> Pass:
    """Makes a one-time link. Asking twice gives the same link."""
    with changing(campaign):
        require_present(member)
        if member and not member.user.is_guest:
            raise Refused(_("%(name)s has a password, and gets back in by signing in.") % {"name": member})
        campaign.passes.filter(member=member).exclude(pk__in=open_passes()).delete()
        return campaign.passes.get_or_create(member=member, defaults={"issuer": issuer})[0]


def revoke(pass_: Pass) -> None:
    with changing(pass_.campaign):
        Pass.objects.filter(pk=pass_.pk).delete()


def _use_up(pass_: Pass, browser: str) -> None:
    if not open_passes().filter(pk=pass_.pk).update(used_by=browser, expires_at=timezone.now() + REPEAT):
        raise Refused(_("This link has been used already. Ask the master for a new one."))


def take_seat_back(pass_: Pass, browser: str, visitor: User | None, *, adding: bool = False) -> User:
    """Returns who now has the seat: a new guest of its name or, if `adding`, the browser's present user."""
    assert pass_.member is not None
    masters = pass_.campaign.members.masters()
    master = (masters.filter(user=pass_.issuer).first() or masters.get(user=pass_.campaign.owner)).user
    with changing_seats(pass_.member, master):
        repeated = open_passes(browser).filter(pk=pass_.pk, used_by=browser).exists()
        if not repeated:
            _use_up(pass_, browser)
        holder = Member.objects.get(pk=pass_.member.pk).user
        if holder != visitor and not holder.is_guest:
            raise Refused(_("%(name)s has a password, and gets back in by signing in.") % {"name": holder})
        if repeated or holder == visitor:
            return holder
        if visitor and masters.filter(user=visitor).exists():
            raise Refused(_("You are a master here. Open this link on the player’s phone."))
        if adding and pass_.campaign.members.filter(user=visitor, role=Member.Role.PLAYER).exists():
            raise Refused(_("You have a seat of your own at this table."))
        user = visitor if visitor and adding else create_guest(holder.name)
        return_seats(holder, user, master)
        if visitor:
            delete_if_unused(visitor)
        return user


def become_master(pass_: Pass, user: User, browser: str = "unknown") -> None:
    campaign = pass_.campaign
    with changing(campaign):
        if campaign.members.masters().filter(user=user).exists():
            raise Refused(_("You are a master here already. Send this link to the other person."))
        _use_up(pass_, browser)
        role = {"role": Member.Role.MASTER, "wish": None, "claim": None}
        campaign.members.update_or_create(user=user, defaults=role)
        campaign.passes.filter(member__user=user).delete()
        grant_seats(campaign)


@transaction.atomic
def become_master_with_new_account(
    pass_: Pass, name: str, password: str, guest: User | None, browser: str
) -> User:
    try:
        user = register(name, password, guest)
    except ValidationError as error:
        raise Refused(error.message) from None
    become_master(pass_, user, browser)
    return user
