from functools import cached_property

from django.db import models

from campaign.models.party import PartySlot
from campaign.models.stages import Stage
from characters.archive import AwardRecord
from engine import formats
from missions.story import words
from missions.story.data import Prize, PrizeKind

TARGET_LENGTH = 200


class StagePrizeQuerySet(models.QuerySet["StagePrize"]):
    def waiting(self) -> "StagePrizeQuerySet":
        """Those of confirmed stages that nobody has been given yet."""
        return self.filter(stage__status=Stage.Status.DONE, earned=True, given=False, declined=False)


class StagePrize(models.Model):
    """A stage's copy of one of its mission's prizes, or one that the master `added` at its end."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="prizes")
    key = models.CharField(max_length=20)
    data = models.JSONField()
    added = models.BooleanField(default=False)
    # The result calls for it, or its crate was opened.
    earned = models.BooleanField(default=False)
    declined = models.BooleanField(default=False)
    # Who it is for and, if it needs one, the key of their weapon or the identity of their scar.
    slot = models.ForeignKey(PartySlot, models.SET_NULL, null=True, related_name="+")
    target = models.CharField(max_length=TARGET_LENGTH, blank=True)
    target_name = models.CharField(max_length=TARGET_LENGTH, blank=True)
    given = models.BooleanField(default=False)
    # The scar that it healed, for when the stage is taken back.
    healed_data = models.JSONField(null=True)
    # While the stage is taken back, the source, rule and label of each modification that its weapon had.
    carried = models.JSONField(default=list)

    objects = StagePrizeQuerySet.as_manager()

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["stage", "key"], name="one_prize_to_a_key"),)

    def __str__(self) -> str:
        return words.name_of(self.prize)

    @cached_property
    def prize(self) -> Prize:
        return formats.read(self.data, Prize)

    @property
    def healed(self) -> AwardRecord | None:
        return formats.read(self.healed_data, AwardRecord) if self.healed_data else None

    @property
    def is_for_all(self) -> bool:
        return self.prize.kind == PrizeKind.HANDOUT and not self.prize.secret

    @property
    def step(self) -> str:
        """The key of its step in the ceremony."""
        return f"prize-{self.key}"

    @property
    def recipient(self) -> str:
        return " · ".join(str(one) for one in (self.slot, self.target_name) if one)
