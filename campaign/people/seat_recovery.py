"""Giving a guest their seats back, on a browser that does not have them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from accounts.guests import delete_if_unused, seats_returned
from accounts.models import User
from campaign.changes import changing, changing_any
from campaign.models import Campaign, Member
from campaign.people.seats import grant_seats


def _seats(guest: User, master: User) -> list[Member]:
    mastered = master.memberships.filter(role=Member.Role.MASTER).values("campaign")
    return list(guest.memberships.filter(campaign__in=mastered).order_by("campaign"))


@contextmanager
def changing_seats(member: Member, master: User) -> Iterator[None]:
    """As `changing`, for each campaign that `return_seats` changes. They are locked in order of their ids."""
    with ExitStack() as stack:
        for seat in _seats(member.user, master):
            stack.enter_context(changing_any(seat.campaign_id))
        with changing(member.campaign):
            yield


def return_seats(guest: User, user: User, master: User) -> None:
    """Moves the guest's seats in this master's campaigns to `user`, wherever `user` has none yet.

    The seats move, rather than the browser becoming the guest. So a lost phone loses them, and no master can
    open the way into another's campaign.
    """
    for seat in _seats(guest, master):
        claims = list(seat.claimants.select_related("user"))
        Member.objects.filter(campaign=seat.campaign_id).waiting().filter(user=user).delete()
        if not user.memberships.filter(campaign=seat.campaign_id).exists():
            seat.claimants.all().delete()
            Member.objects.filter(pk=seat.pk).update(user=user, join_key="")
            grant_seats(Campaign.with_deleted.get(pk=seat.campaign_id))
        for claim in claims:
            delete_if_unused(claim.user)
    seats_returned.send(sender=None, guest=guest, user=user, master=master)
    delete_if_unused(guest)
