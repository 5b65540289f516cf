"""What became of a stage's awards after it. Taking the stage back notes that, and confirming repeats it."""

from campaign.models import Stage
from characters.models import Award


def note_fates(stage: Stage) -> None:
    """Records on each reward whether its award was since handed over or removed.

    Of like awards, those not moved are paired first.
    """
    party = stage.campaign.slots.values("character")
    unpaired = list(Award.objects.filter(source=stage.source, character__in=party))
    elsewhere = []
    for reward in stage.rewards.exclude(rule="").select_related("slot"):
        earned = (reward.identity, reward.slot.character_id, reward.weapon_id)
        if award := next((a for a in unpaired if (a.identity, a.character_id, a.weapon_id) == earned), None):
            unpaired.remove(award)
        else:
            elsewhere.append(reward)
    for reward in elsewhere:
        if award := next((a for a in unpaired if a.identity == reward.identity and a.weapon_id), None):
            unpaired.remove(award)
        reward.handed_to, reward.removed = award.weapon if award else None, award is None
        reward.save(update_fields=["handed_to", "removed"])
