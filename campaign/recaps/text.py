"""A stage in a few lines, for the group's chat. It is the same for every member, so it holds no secret."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.models import PartySlot, Reward, Stage
from campaign.stages.points import Track, gain_and_total, track_after, track_before
from characters.outings import Outing
from engine.data.stats import MOST_CHARACTERS


def _sentence(words: str) -> str:
    return words if words.rstrip('"”»’)').endswith((".", "!", "?", "…")) else f"{words}."


class Mention(NamedTuple):
    """One character's part in the stage."""

    slot: PartySlot
    outing: Outing
    rewards: list[Reward]

    @property
    def deeds(self) -> list[str]:
        return [str(one) for one in (self.outing.best, self.outing.blow) if one]

    @property
    def earned(self) -> list[tuple[str, str]]:
        """Each award's kind, and its name."""
        return [(one.kind, f"{one.name} ({one.detail})" if one.detail else one.name) for one in self.rewards]

    def __str__(self) -> str:
        earned = (
            f"{reward.kind_name}: {name}"
            for reward, (_kind, name) in zip(self.rewards, self.earned, strict=True)
        )
        told = [*self.deeds, *earned] or [_("Survived")]
        return f"{self.slot} — {' '.join(map(_sentence, told))}"


class Recap(NamedTuple):
    stage: Stage
    before: Track
    after: Track
    mentions: list[Mention]

    @property
    def verdict(self) -> str:
        return _("End of the campaign") if self.stage.form == Stage.Form.EPILOGUE else self.stage.verdict

    @property
    def points(self) -> str:
        return gain_and_total(self.stage, self.after)

    @property
    def achieved(self) -> list[str]:
        return [goal.name for goal in self.stage.goals if goal.done]

    @property
    def outlook(self) -> list[str]:
        """What may come next."""
        if self.after.ended:
            return [_("The campaign is finished.")]
        chapter, missing = {"chapter": self.after.chapter}, self.after.missing
        begun = self.after.chapter > self.before.chapter
        now = (
            _("The campaign advances: chapter %(chapter)s begins.")
            if begun
            else _("Chapter %(chapter)s") + "."
        )
        more = ngettext(
            "%(missing)s more point to the next chapter",
            "%(missing)s more points to the next chapter",
            missing,
        )
        return [now % chapter, more % {"missing": missing} + "."]

    @property
    def lines(self) -> list[str]:
        goals = _("Goals achieved: %(goals)s") % {"goals": ", ".join(self.achieved)}
        told = [
            f"{self.stage.campaign} · {self.stage}",
            f"{self.verdict}. {self.points}.",
            _sentence(goals) if self.achieved else "",
            *(f"• {mention}" for mention in self.mentions[:MOST_CHARACTERS]),
            " ".join(self.outlook),
        ]
        return [" ".join(line.split()) for line in told if line]


def recap(stage: Stage) -> Recap:
    outings = {participant.slot_id: participant.outing for participant in stage.participants.all()}
    rewards = list(stage.rewards.exclude(rule=""))
    mentions = [
        Mention(slot, outings.get(slot.pk, Outing()), own)
        for slot in stage.campaign.slots.select_related("character")
        if (own := [reward for reward in rewards if reward.slot_id == slot.pk]) or slot.pk in outings
    ]
    return Recap(stage, track_before(stage), track_after(stage), mentions)
