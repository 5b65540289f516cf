"""The modules that are on at somebody's tables. The apps that have tables say which."""

from accounts.models import User
from rulebook.extras.library import Finder

_finders: list[Finder] = []


def register(finder: Finder) -> None:
    _finders.append(finder)


def modules_in_play(user: User | None) -> set[str]:
    return {id_ for finder in _finders for id_ in finder(user)} if user else set()
