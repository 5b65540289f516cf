"""What calls somebody from the guided fight back to their real table. The page hears of it by a feed."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from battles.models import Seat

TOPIC = "calls"


class Call(NamedTuple):
    text: str
    url: str


# Given users' ids, it returns the calls of those who have one.
Finder = Callable[[Collection[int]], Mapping[int, Call]]


def _to_a_battle(users: Collection[int]) -> dict[int, Call]:
    seats = Seat.objects.filter(user__in=users, master=False, battle__closed=False, battle__pause=None)
    return {
        user: Call(_("Your battle has begun: go"), reverse("battles:battle", args=[battle]))
        for user, battle in seats.order_by("battle").values_list("user", "battle")
    }


_finders: list[Finder] = []


def register(finder: Finder) -> None:
    _finders.append(finder)


def calls_for(users: Collection[int]) -> dict[int, Call]:
    """A battle comes before any other call."""
    return {user: call for finder in (*_finders, _to_a_battle) for user, call in finder(users).items()}


def revision_of(call: Call | None) -> str:
    return call.url if call else "none"


def revisions(keys: Collection[str]) -> dict[str, str]:
    calls = calls_for([int(key) for key in keys])
    return {key: revision_of(calls.get(int(key))) for key in keys}


def may_follow(user: User | AnonymousUser, key: str) -> bool:
    return user.is_authenticated and key == str(user.pk)
