"""Live pages. A feed carries only a revision: the page that hears a new one fetches itself again."""

from django.db import transaction

from battles.live.feeds import feed
from battles.live.hub import hub

__all__ = ["feed", "nudge"]


def nudge() -> None:
    """Has this process look at its feeds as soon as the transaction commits, rather than at the next poll."""
    transaction.on_commit(hub.wake)
