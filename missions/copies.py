"""A mission uses only its owner's things, so what it takes from another master's library is copied."""

from typing import TypeVar

from accounts.models import User
from missions.archive import GoalRecord, profile_record
from missions.models import EnemyProfile, Secondary
from missions.restore import restore_profile, restore_secondary
from stratagems.archive import deck_record
from stratagems.models import Deck
from stratagems.restore import restore_deck

T = TypeVar("T", EnemyProfile, Secondary, Deck)


def own_copy(owner: User | None, thing: T) -> T:
    """The thing if it is the owner's, and otherwise its equal in their library, which is made if need be."""
    if thing.owner == owner:
        return thing
    if isinstance(thing, EnemyProfile):
        return restore_profile(owner, profile_record(thing, ""))
    if isinstance(thing, Secondary):
        return restore_secondary(owner, GoalRecord(thing.name, thing.text, thing.task))
    return restore_deck(owner, deck_record(thing))
