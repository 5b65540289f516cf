from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser
from django.db.models import BigAutoField
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from battles.models import Battle, Seat
from battles.services import Actor


def seated(user: User | AnonymousUser, pk: int) -> tuple[Battle, Actor]:
    if not isinstance(user, User) or pk > BigAutoField.MAX_BIGINT:
        raise Http404
    seat = get_object_or_404(Seat.objects.select_related("battle"), battle=pk, user=user.pk)
    return seat.battle, Actor(seat.to_engine(), user)


def mastered(user: User | AnonymousUser, pk: int) -> tuple[Battle, Actor]:
    battle, actor = seated(user, pk)
    if not actor.seat.master:
        raise Http404
    return battle, actor


def may_follow(user: User | AnonymousUser, key: str) -> bool:
    return key.isdecimal() and Seat.objects.filter(battle=int(key[:18]), user=user.pk).exists()


def seat_holders(keys: Collection[str]) -> set[tuple[str, int]]:
    seats = Seat.objects.filter(battle__in=[key[:18] for key in keys])
    return {(str(battle), user) for battle, user in seats.values_list("battle", "user")}


def revisions(keys: Collection[str]) -> dict[str, int]:
    rows = Battle.objects.filter(pk__in=[key[:18] for key in keys]).values_list("pk", "revision")
    return {str(pk): revision for pk, revision in rows}
