"""Who plays. Everybody has the same seat, and whoever drew the skirmish says who stays."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.guests import NameOfAGuest, delete_if_unused, number_namesakes
from accounts.models import User, new_token
from accounts.services import create_guest
from common.refusals import Refused, require_free_name
from engine.names import is_taken
from skirmish.models import MOST_PEOPLE, Player, Skirmish
from skirmish.services import changing, grant_seats

DOUBLE_TAP = timedelta(minutes=1)


def _known(skirmish: Skirmish, who: User | str, key: str) -> User | None:
    if isinstance(who, User):
        return who if skirmish.players.filter(user=who).exists() else None
    just_now = skirmish.players.filter(joined_at__gte=timezone.now() - DOUBLE_TAP)
    player = just_now.filter(join_key=key, user__name=who).first() if key else None
    return player.user if player else None


def guests_of(skirmish: Skirmish) -> QuerySet[Player]:
    return skirmish.players.filter(user__is_guest=True).select_related("user")


def come_back(skirmish: Skirmish, player: str, *, key: str = "") -> User:
    """Moves a guest's place to a new browser. It needs nobody's leave, since the link gives the same seat."""
    with changing(skirmish):
        found = next((one for one in guests_of(skirmish) if str(one.pk) == player), None)
        if found is None:
            raise Refused(_("That choice is no longer there. Look at the page again."))
        if known := _known(skirmish, found.user.name, key):
            return known
        former, user = found.user, create_guest(found.user.name)
        skirmish.players.filter(pk=found.pk).update(user=user, join_key=key, joined_at=timezone.now())
        grant_seats(skirmish)
        delete_if_unused(former)
        return user


def join(skirmish: Skirmish, who: User | str, *, key: str = "") -> User:
    """Adds somebody to the skirmish.

    `who` is a user, or the name of a new guest. Joining again changes nothing.
    """
    with changing(skirmish):
        if known := _known(skirmish, who, key):
            return known
        if skirmish.finished_at:
            raise Refused(_("This skirmish is over."))
        if skirmish.players.count() >= MOST_PEOPLE:
            raise Refused(_("This table is full: it seats %(most)s people.") % {"most": MOST_PEOPLE})
        if isinstance(who, str):
            if is_taken(who, map(str, guests_of(skirmish))):
                raise NameOfAGuest(who)
            require_free_name(who, skirmish.players.values_list("user__name", flat=True))
        user = create_guest(who) if isinstance(who, str) else who
        skirmish.players.create(user=user, join_key=key if isinstance(who, str) else "")
        number_namesakes(player.user for player in skirmish.players.select_related("user"))
        grant_seats(skirmish)
        return user


def replace_invitation(skirmish: Skirmish) -> None:
    with changing(skirmish):
        skirmish.invitation = new_token()
        skirmish.save()


def remove(skirmish: Skirmish, player: int) -> None:
    """Removes a player. The link is replaced too, or they could come back by it."""
    with changing(skirmish):
        if skirmish.players.filter(pk=player).exclude(user=skirmish.owner_id).delete()[0]:
            replace_invitation(skirmish)
            grant_seats(skirmish)


def return_seats(guest: User, user: User, master: User, **_signal: object) -> None:
    """A guest whom a master lets back into their campaigns comes back to that master's skirmishes too."""
    for skirmish in Skirmish.objects.filter(owner=master, players__user=guest).order_by("pk"):
        with changing(skirmish):
            if skirmish.players.filter(user=user).exists():
                skirmish.players.filter(user=guest).delete()
            else:
                skirmish.players.filter(user=guest).update(user=user, join_key="")
            grant_seats(skirmish)
