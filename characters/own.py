"""The characters that somebody may call their own: those in their library, and those that they play."""

from collections.abc import Callable, Iterable

from django.db.models import Q, QuerySet

from accounts.models import User
from characters.models import Character

_finders: list[Callable[[User], Iterable[int]]] = []


def register(played_by: Callable[[User], Iterable[int]]) -> None:
    _finders.append(played_by)


def characters_of(user: User) -> QuerySet[Character]:
    played = [pk for finder in _finders for pk in finder(user)]
    return Character.objects.filter(Q(owner=user) | Q(pk__in=played)).order_by("name", "pk")
