"""Things that their own owner is not to see by accident, such as the missions that they are playing."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views import defaults

from accounts.models import User
from common.owned import Owned

T = TypeVar("T", bound=Owned)


class Veiled(PermissionDenied):
    """`url` is the page that asks whether to lift the veil."""

    def __init__(self, message: str, url: str) -> None:
        super().__init__(message)
        self.url = url


class Veil(NamedTuple):
    ids: set[int]
    refusal: Veiled


Finder = Callable[[User, type[Owned]], list[Veil]]
_finders: list[Finder] = []


def register(finder: Finder) -> None:
    _finders.append(finder)


def veils(user: User, model: type[Owned]) -> list[Veil]:
    return [veil for finder in _finders for veil in finder(user, model) if veil.ids]


def require_unveiled(user: User, *alike: Owned) -> None:
    stored = {thing.pk for thing in alike if thing.pk}
    for veil in veils(user, type(alike[0])) if stored else ():
        if stored & veil.ids:
            raise veil.refusal


def veiled_ids(user: User, model: type[Owned]) -> set[int]:
    return {pk for veil in veils(user, model) for pk in veil.ids}


def library_of(user: User, model: type[T]) -> QuerySet[T]:
    """The user's own things, but for those that are veiled."""
    return model._default_manager.filter(owner=user).exclude(pk__in=veiled_ids(user, model))


def permission_denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, Veiled):
        return defaults.permission_denied(request, exception)
    query = QueryDict(mutable=True)
    if request.method == "GET":
        query["next"] = request.get_full_path()
    return redirect(f"{exception.url}?{query.urlencode()}")
