"""Which prizes a stage has at stake, and which of them its results earn."""

from campaign.models import Campaign, PartySlot, Stage, StagePrize
from engine import formats
from engine.data.battle import Battle
from missions.models import Mission
from missions.story.data import EarnedBy, Prize


def at_stake(campaign: Campaign, mission: Mission) -> list[Prize]:
    """Each is earned once, however often its mission is played."""
    earned = StagePrize.objects.filter(
        stage__campaign=campaign, stage__mission=mission, earned=True, added=False
    )
    gone = set(earned.values_list("key", flat=True)) if mission.story.prizes else set()
    return [prize for prize in mission.story.prizes if prize.key not in gone]


def copy_to(stage: Stage, prizes: list[Prize]) -> None:
    StagePrize.objects.bulk_create(
        StagePrize(stage=stage, key=one.key, data=formats.stored(one)) for one in prizes
    )


def fixed_crates(stage: Stage) -> set[str]:
    """The keys of the crates that hold a prize, and so owe no die."""
    return {won.prize.crate_key for won in stage.prizes.all()} - {""}


def set_finder(won: StagePrize, slot: PartySlot | None) -> None:
    if (won.earned, won.slot) != (slot is not None, slot):
        won.earned, won.slot, won.target, won.target_name = slot is not None, slot, "", ""
        won.save()


def follow_the_crates(stage: Stage, state: Battle) -> None:
    slots, openers = (
        {slot.key: slot for slot in stage.campaign.slots.all()},
        {m.key: m.taken_by for m in state.markers},
    )
    for won in stage.prizes.all():
        if won.prize.crate:
            set_finder(won, slots.get(openers.get(won.prize.crate_key, "")))


def follow_the_result(stage: Stage) -> None:
    """A prize that is no longer earned keeps its recipient, in case that was a slip."""
    earning = {EarnedBy.PLAYING, EarnedBy.WINNING if stage.won else EarnedBy.LOSING}
    for won in stage.prizes.filter(added=False):
        if not won.prize.crate:
            won.earned = won.prize.earned_by in earning
            won.save(update_fields=["earned"])
