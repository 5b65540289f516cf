from typing import NamedTuple

from accounts.models import User
from skirmish.content import ready_made
from skirmish.data import Lineup
from skirmish.models import Squad


class Offer(NamedTuple):
    """A squad that somebody may pick: a ready-made one, or their `own`."""

    key: str
    lineup: Lineup
    blurb: str = ""
    own: Squad | None = None


def offers(owner: User) -> list[Offer]:
    own = Squad.objects.filter(owner=owner).prefetch_related("fighters__weapons")
    return [
        *(Offer(key, squad.lineup(), squad.blurb) for key, squad in ready_made().items()),
        *(Offer(f"own{squad.pk}", squad.lineup(), own=squad) for squad in own),
    ]
