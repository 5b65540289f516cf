"""Whoever has no business with a page gets a 404."""

from django.http import Http404, HttpRequest

from accounts.models import User


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def visitor_of(request: HttpRequest) -> User | None:
    """On a page that is open to those who have not signed in."""
    return request.user if isinstance(request.user, User) else None


def owner_of(request: HttpRequest) -> User:
    """Somebody who runs the server."""
    user = user_of(request)
    if not user.is_staff:
        raise Http404
    return user
