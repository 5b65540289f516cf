"""What each character has done in the campaign."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.history.chronicle import Chronicle, StageStory
from campaign.history.tallies import Deeds
from campaign.models import PartySlot, Reward
from characters.models import Award, Kind


class CareerStage(NamedTuple):
    """A character's part in one stage. One played on paper has no log, and so no `deeds`."""

    told: StageStory
    died: bool
    deeds: Deeds | None
    rewards: list[Reward]


@dataclass(frozen=True)
class Career:
    slot: PartySlot
    outings: list[CareerStage]

    @cached_property
    def figures(self) -> list[tuple[str, int]]:
        deeds = sum((outing.deeds for outing in self.outings if outing.deeds), Deeds())
        return [
            (_("Stages"), len(self.outings)),
            (_("Kills"), deeds.kills),
            (_("Damage dealt"), deeds.dealt),
            (_("Damage taken"), deeds.taken),
            (pgettext("wounds restored", "Healing"), deeds.healing),
            (_("Deaths"), sum(outing.died for outing in self.outings)),
        ]

    @property
    def scars(self) -> list[Award]:
        return [award for award in self.slot.character.awards.all() if award.kind == Kind.SCAR]

    @property
    def honours(self) -> list[Award]:
        return [award for award in self.slot.character.awards.all() if award.kind == Kind.PRESTIGE]


def career(book: Chronicle, slot: PartySlot) -> Career:
    """One character's career.

    A stage counts once it is over. Its deaths are those that the master confirmed.
    """
    outings = [
        CareerStage(
            told,
            participant.died,
            told.deeds.get(slot.key, Deeds()) if told.story else None,
            [reward for reward in told.rewards if reward.slot_id == slot.pk],
        )
        for told in book.stages
        for participant in told.participants
        if told.over and participant.slot_id == slot.pk
    ]
    return Career(slot, outings)


def careers(book: Chronicle) -> list[Career]:
    return [career(book, slot) for slot in book.slots]
