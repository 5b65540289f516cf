"""What each socket may hear. Access is checked again before it is told of any change."""

import time
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import AnonymousUser

from accounts import sessions
from accounts.models import User
from battles.live.feeds import FEEDS

# Checking a quiet socket costs a query, and a hub may hold hundreds.
CHECKS_A_PATROL = 25


@dataclass(eq=False)
class Listener:
    """One socket's subscription. `hear` gets None when the feed is gone, or no longer theirs."""

    topic: str
    key: str
    user: User | AnonymousUser
    sign_in: sessions.SignIn | None
    revision: str
    hear: Callable[[str | None], Awaitable[None]]
    checked_at: float = field(default_factory=time.monotonic)


def _not_allowed(listeners: Collection[Listener]) -> Iterator[Listener]:
    for topic, feed in FEEDS.items():
        own = [one for one in listeners if one.topic == topic]
        audience = feed.audience({one.key for one in own}) if own and feed.audience else None
        for one in own:
            one.checked_at = time.monotonic()
            if not (
                feed.allowed(one.user, one.key) if audience is None else (one.key, one.user.pk) in audience
            ):
                yield one


def _revisions(listeners: Sequence[Listener]) -> dict[Listener, str | None]:
    keys: dict[str, set[str]] = {}
    for one in listeners:
        keys.setdefault(one.topic, set()).add(one.key)
    found = {topic: FEEDS[topic].revisions(keys[topic]) for topic in keys}
    revisions = {one: found[one.topic].get(one.key) for one in listeners}
    return {one: None if revision is None else str(revision) for one, revision in revisions.items()}


def read(listeners: Sequence[Listener], *, patrol: bool) -> dict[Listener, str | None]:
    """The revision for each listener, or None if it has lost access.

    A `patrol` checks access even where no revision changed.
    """
    news = _revisions(listeners)
    doubted = {one for one in listeners if news[one] != one.revision}
    signed_out: set[sessions.SignIn] = set()
    if patrol:
        doubted.update(sorted(listeners, key=lambda one: one.checked_at)[:CHECKS_A_PATROL])
        signed_out = sessions.ended([one.sign_in for one in listeners if one.sign_in])
    gone = [*_not_allowed(doubted), *(one for one in listeners if one.sign_in in signed_out)]
    return news | dict.fromkeys(gone)
