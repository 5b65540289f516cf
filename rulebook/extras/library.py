"""A library serves all of its owner's campaigns, and learns from them which modules to show."""

from collections.abc import Callable, Iterable

from accounts.models import User

Finder = Callable[[User], Iterable[str]]
_finders: list[Finder] = []


def register(finder: Finder) -> None:
    _finders.append(finder)


def modules_of(user: User) -> set[str]:
    return {id_ for finder in _finders for id_ in finder(user)}
