"""Whoever has no business with a page gets a 404."""

from collections.abc import Callable
from typing import TypeVar

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.models import User
from accounts.veils import require_unveiled
from common.owned import Owned


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def visitor_of(request: HttpRequest) -> User | None:
    """The signed-in user, or None on a page that is open to anybody."""
    return request.user if isinstance(request.user, User) else None


def owner_of(request: HttpRequest) -> User:
    """The signed-in user, who must be one that runs the server."""
    user = user_of(request)
    if not user.is_staff:
        raise Http404
    return user


T = TypeVar("T", bound=Owned)


_sharing: list[Callable[[User, Owned], bool]] = []


def master(request: HttpRequest) -> User:
    if not isinstance(request.user, User) or request.user.is_guest:
        raise Http404
    return request.user


def owned(request: HttpRequest, model: type[T], pk: int | None) -> T:
    """One of the master's things or, with no `pk`, a new one."""
    owner = master(request)
    thing = model(owner=owner) if pk is None else get_object_or_404(model, owner=owner, pk=pk)
    require_unveiled(owner, thing)
    return thing


def share(rule: Callable[[User, Owned], bool]) -> None:
    """Registers a higher app's test of who else may edit a thing. Only its owner can copy or delete it."""
    _sharing.append(rule)


def may_edit(user: User, thing: Owned) -> bool:
    return thing.owner_id == user.pk or any(rule(user, thing) for rule in _sharing)


def editable(request: HttpRequest, model: type[T], pk: int | None) -> T:
    """As `owned`, or a thing that is shared with the master."""
    user = master(request)
    thing = model(owner=user) if pk is None else get_object_or_404(model, pk=pk)
    if not may_edit(user, thing):
        raise Http404
    require_unveiled(user, thing)
    return thing
