"""The characters that somebody may call their own: those in their library, and those that they play."""

from collections.abc import Callable, Mapping

from django.db.models import Q, QuerySet

from accounts.models import User
from characters.models import Character

_finders: list[Callable[[User], Mapping[int, str]]] = []


def register(where_they_are: Callable[[User], Mapping[int, str]]) -> None:
    _finders.append(where_they_are)


def campaigns_by_character(user: User) -> dict[int, str]:
    """The name of the campaign of each character that they play or own, by its id."""
    return {pk: campaign for finder in _finders for pk, campaign in finder(user).items()}


def characters_of(user: User) -> QuerySet[Character]:
    in_campaigns = Q(pk__in=campaigns_by_character(user))
    return Character.objects.filter(Q(owner=user) | in_campaigns).order_by("name", "pk")
