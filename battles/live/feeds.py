from collections.abc import Callable, Collection, Container, Mapping
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser

from accounts.models import User

Audience = Callable[[Collection[str]], Container[tuple[str, int]]]


class Feed(NamedTuple):
    revisions: Callable[[Collection[str]], Mapping[str, object]]
    allowed: Callable[[User | AnonymousUser, str], bool]
    audience: Audience | None


FEEDS: dict[str, Feed] = {}


def feed(
    topic: str,
    *,
    revisions: Callable[[Collection[str]], Mapping[str, object]],
    allowed: Callable[[User | AnonymousUser, str], bool],
    audience: Audience | None = None,
) -> None:
    """Registers a topic.

    `allowed` gets a key as the URL has it. `revisions` gets allowed keys, and omits those now gone.
    A busy topic's `audience` gives the allowed pairs of key and user id for many keys at once.
    """
    FEEDS[topic] = Feed(revisions, allowed, audience)


def current(user: User | AnonymousUser, topic: str, key: str) -> str | None:
    """The revision, or None for somebody who may not know it."""
    if topic not in FEEDS or not FEEDS[topic].allowed(user, key):
        return None
    revision = FEEDS[topic].revisions([key]).get(key)
    return None if revision is None else str(revision)
