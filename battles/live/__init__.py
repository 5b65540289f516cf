"""Live pages. A feed carries only a revision: the page that hears a new one fetches what has changed."""

from django.db import transaction

from battles.live.feeds import feed
from battles.live.hub import hub
from battles.live.nudges import tell_others

__all__ = ["feed", "nudge"]


def nudge() -> None:
    """Has the hubs look at their feeds as soon as the transaction commits, rather than at the next poll."""
    transaction.on_commit(hub.wake)
    transaction.on_commit(tell_others)
