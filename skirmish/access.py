from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.access import user_of
from accounts.models import User
from skirmish.models import Skirmish


def played_by(user: User | AnonymousUser) -> QuerySet[Skirmish]:
    return Skirmish.objects.filter(players__user=user.pk)


def playing(request: HttpRequest, pk: int) -> tuple[Skirmish, User]:
    return get_object_or_404(played_by(request.user), pk=pk), user_of(request)


def may_follow(user: User | AnonymousUser, key: str) -> bool:
    return key.isdecimal() and played_by(user).filter(pk=int(key[:18])).exists()


def revisions(keys: Collection[str]) -> dict[str, int]:
    rows = Skirmish.objects.filter(pk__in=[key[:18] for key in keys]).values_list("pk", "revision")
    return {str(pk): revision for pk, revision in rows}
