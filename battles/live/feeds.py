from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser

from accounts.models import User


class Feed(NamedTuple):
    revisions: Callable[[Collection[str]], Mapping[str, object]]
    allowed: Callable[[User | AnonymousUser, str], bool]


FEEDS: dict[str, Feed] = {}


def feed(
    topic: str,
    *,
    revisions: Callable[[Collection[str]], Mapping[str, object]],
    allowed: Callable[[User | AnonymousUser, str], bool],
) -> None:
    """Registers a topic.

    `allowed` gets a key as the URL has it. `revisions` gets allowed keys, and omits those now gone.
    """
    FEEDS[topic] = Feed(revisions, allowed)


def current(user: User | AnonymousUser, topic: str, key: str) -> str | None:
    """The revision, or None for somebody who may not know it."""
    if topic not in FEEDS or not FEEDS[topic].allowed(user, key):
        return None
    revision = FEEDS[topic].revisions([key]).get(key)
    return None if revision is None else str(revision)
