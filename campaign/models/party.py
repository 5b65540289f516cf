import msgspec
from django.db import models
from django.urls import reverse

from campaign.models.campaigns import Campaign
from campaign.models.people import Member
from characters.drafts import Draft

REPLY_LENGTH = 200


def unit_key(number: int) -> str:
    return f"pg{number}"


class PartySlotQuerySet(models.QuerySet["PartySlot"]):
    def serving(self) -> "PartySlotQuerySet":
        return self.filter(retired=False)

    def with_sheets(self) -> "PartySlotQuerySet":
        return self.select_related("character", "player__user", "lent_to__user").prefetch_related(
            "character__weapons", "character__awards"
        )


class PartySlot(models.Model):
    """A character in one campaign's party, and who plays it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="slots")
    character = models.ForeignKey("characters.Character", models.PROTECT, related_name="slots")
    # Once it has gone on to another campaign, `character` is the copy that it left here.
    veteran = models.ForeignKey(
        "characters.Character", models.SET_NULL, null=True, related_name="former_slots"
    )
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="slots")
    # A loan and a rest both end with the next stage.
    lent_to = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="loans")
    resting = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    # False once the campaign is finished or deleted: a constraint cannot look at another table.
    current = models.BooleanField(default=True)

    objects = PartySlotQuerySet.as_manager()

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["campaign", "number"], name="one_place_per_number"),
            models.UniqueConstraint(fields=["campaign", "character"], name="one_place_per_character"),
            models.UniqueConstraint(
                fields=["character"], condition=models.Q(current=True), name="one_unfinished_campaign"
            ),
        )

    def __str__(self) -> str:
        return self.character.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:character", args=[self.campaign_id, self.number])

    @property
    def key(self) -> str:
        """Its unit's key in every battle of the campaign, and its key in the archive."""
        return unit_key(self.number)

    @property
    def seating(self) -> str:
        """A version of who runs it, by which a stale form is told."""
        return f"{self.player_id or 0}.{self.lent_to_id or 0}.{self.resting:d}"

    def is_run_by(self, member: Member) -> bool:
        return member.pk in (self.player_id, self.lent_to_id)

    def is_minded_by(self, member: Member) -> bool:
        """With no master, a character that nobody has taken is its organisers' to play."""
        return self.player_id is None and member.is_organiser and member.campaign.masterless

    def belongs_to(self, member: Member) -> bool:
        """As `answers_to`, but a loan does not count."""
        return member.is_master or member.pk == self.player_id or self.is_minded_by(member)

    def answers_to(self, member: Member) -> bool:
        return member.is_master or self.is_run_by(member) or self.is_minded_by(member)

    def is_settled_by(self, member: Member) -> bool:
        """Whether they may throw and choose for it at the end of a stage."""
        return member.judges or self.is_run_by(member)


class Proposal(models.Model):
    """A character that a player has built. It is no `Character` until the master approves it."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="proposal")
    # Both are drafts. The template is kept as the player saw it, in their language.
    template = models.JSONField()
    sheet = models.JSONField()
    portrait = models.BinaryField(null=True)
    revision = models.PositiveIntegerField(default=0)
    declined = models.BooleanField(default=False)
    reply = models.CharField(max_length=REPLY_LENGTH, blank=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.draft.name

    @property
    def draft(self) -> Draft:
        return msgspec.convert(self.sheet, Draft)

    @property
    def origin(self) -> Draft:
        return msgspec.convert(self.template, Draft)
