"""A stage in a few lines, for the group's chat. It is the same for every member, so it holds no secret."""

from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from campaign.models import PartySlot, Reward, Stage, StagePrize
from campaign.stages.points import Track, gain_and_total, track_after, track_before
from campaign.story.road import Road
from characters.models.awards import KIND_NAMES
from characters.outings import Outing
from common import prose
from engine.data.stats import MOST_CHARACTERS
from missions.story.data import PrizeKind

OUTCOME_LENGTH = 400
PRIZE = "prize"
KINDS = {kind.value: name for kind, name in KIND_NAMES.items()} | {PRIZE: gettext_lazy("Reward")}


def _sentence(words: str) -> str:
    return words if words.rstrip('"”»’)').endswith((".", "!", "?", "…")) else f"{words}."


class Mention(NamedTuple):
    """One character's part in the stage."""

    slot: PartySlot
    outing: Outing
    rewards: list[Reward]
    prizes: list[StagePrize]

    @property
    def deeds(self) -> list[str]:
        return [str(one) for one in (self.outing.best, self.outing.blow) if one]

    @property
    def earned(self) -> list[tuple[str, str]]:
        """Each award's kind, and its name."""
        rolled = [
            (one.kind, f"{one.name} ({one.detail})" if one.detail else one.name) for one in self.rewards
        ]
        return [
            *rolled,
            *((PRIZE, f"{won} ({won.target_name})" if won.target_name else str(won)) for won in self.prizes),
        ]

    def __str__(self) -> str:
        earned = (f"{KINDS[kind]}: {name}" for kind, name in self.earned)
        told = [*self.deeds, *earned] or [_("Survived")]
        return f"{self.slot} — {' '.join(map(_sentence, told))}"


class Recap(NamedTuple):
    stage: Stage
    before: Track
    after: Track
    mentions: list[Mention]
    # The names and teasers of the missions that are open, while no later stage has begun.
    announced: list[tuple[str, str]]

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
            ending = self.stage.last_passage
            return [_("The campaign is finished."), *([_sentence(ending.title)] if ending else [])]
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
        names = _(" or ").join(f"“{name}”" for name, _teaser in self.announced)
        ahead = [_("Next: %(step)s") % {"step": names} + "."] if names else []
        return [now % chapter, more % {"missing": missing} + ".", *ahead]

    @property
    def lines(self) -> list[str]:
        goals = _("Goals achieved: %(goals)s") % {"goals": ", ".join(self.achieved)}
        told = [
            f"{self.stage.campaign} · {self.stage}",
            f"{self.verdict}. {self.points}.",
            Truncator(prose.plain(self.stage.outcome)).chars(OUTCOME_LENGTH),
            _sentence(goals) if self.achieved else "",
            *(f"• {mention}" for mention in self.mentions[:MOST_CHARACTERS]),
            " ".join(self.outlook),
        ]
        return [" ".join(line.split()) for line in told if line]


def recap(stage: Stage) -> Recap:
    outings = {participant.slot_id: participant.outing for participant in stage.participants.all()}
    rewards = list(stage.rewards.exclude(rule=""))
    prizes = [won for won in stage.prizes.filter(given=True) if won.prize.kind != PrizeKind.HANDOUT]
    mentions = [
        Mention(slot, outings.get(slot.pk, Outing()), own, [won for won in prizes if won.slot_id == slot.pk])
        for slot in stage.campaign.slots.select_related("character")
        if (own := [reward for reward in rewards if reward.slot_id == slot.pk]) or slot.pk in outings
    ]
    latest = not stage.campaign.stages.filter(number__gt=stage.number).exists()
    announced = Road(stage.campaign).announced if latest else []
    return Recap(stage, track_before(stage), track_after(stage), mentions, announced)
