from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from battles.models import Battle, Seat
from battles.services import Actor


def _numbered(pk: int) -> QuerySet[Battle]:
    """Django checks a number against the column's range here, but not in a lookup through a relation."""
    return Battle.objects.filter(pk=pk)


def seated(user: User | AnonymousUser, pk: int) -> tuple[Battle, Actor]:
    seat = get_object_or_404(
        Seat.objects.select_related("battle", "user"), battle__in=_numbered(pk), user=user.pk
    )
    return seat.battle, Actor(seat.to_engine(), seat.user)


def mastered(user: User | AnonymousUser, pk: int) -> tuple[Battle, Actor]:
    battle, actor = seated(user, pk)
    if not actor.seat.master:
        raise Http404
    return battle, actor


def may_follow(user: User | AnonymousUser, key: str) -> bool:
    return key.isdecimal() and Seat.objects.filter(battle=int(key[:18]), user=user.pk).exists()


def revisions(keys: Collection[str]) -> dict[str, int]:
    rows = Battle.objects.filter(pk__in=[key[:18] for key in keys]).values_list("pk", "revision")
    return {str(pk): revision for pk, revision in rows}
