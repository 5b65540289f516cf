import secrets
from datetime import datetime, timedelta
from typing import Annotated, ClassVar

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import new_token
from characters.models import Kind, Table
from engine.data.setup import HouseRules

NAME_LENGTH = 80
RECOVERY_DAYS = 30
MOST_TAKEOVERS = 200
CODE_LENGTH = 6
# No vowels, so that it spells nothing, and no pair that looks alike from across a room.
CODE_ALPHABET = "CDFHJKMNPRTVWX3479"


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _position in range(CODE_LENGTH))


class Takeover(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`stages` is how many had been begun."""

    name: Annotated[str, msgspec.Meta(max_length=NAME_LENGTH, pattern=r"^[^\x00-\x1f]*\Z")]
    stages: Annotated[int, msgspec.Meta(ge=0)]

    def __str__(self) -> str:
        if not self.stages:
            return _("%(name)s took over as master before the first stage.") % {"name": self.name}
        said = _("%(name)s took over as master once stage %(number)s had begun.")
        return said % {"name": self.name, "number": self.stages}


class NotDeleted(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(deleted_at=None)


class Campaign(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    # Whose library holds its characters. A demo has no owner until the first account is made.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    rules = models.JSONField(default=dict)
    modifications = models.ForeignKey(Table, models.PROTECT, related_name="+")
    scars = models.ForeignKey(Table, models.PROTECT, related_name="+")
    prestige = models.ForeignKey(Table, models.PROTECT, related_name="+")
    invitation = models.CharField(max_length=32, unique=True, default=new_token)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    screen = models.CharField(max_length=32, unique=True, default=new_token)
    admits_each = models.BooleanField(default=False)
    # STORY-8. Its masters then only organise it, and see no secret.
    masterless = models.BooleanField(default=False)
    # Each time that somebody took over as master, as a `Takeover`.
    takeovers_data = models.JSONField(default=list)
    finished = models.BooleanField(default=False)
    prequel = models.ForeignKey("self", models.SET_NULL, null=True, related_name="sequels")
    # The key of the journal's entry that the shared screen shows between stages.
    spotlight = models.CharField(max_length=80, blank=True)
    revision = models.PositiveIntegerField(default=0)
    settings_revision = models.PositiveIntegerField(default=0)
    # Names the form that made it, so that a double click makes one.
    form_key = models.CharField(max_length=32, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True)

    objects: ClassVar[NotDeleted] = NotDeleted()
    with_deleted: ClassVar[models.Manager["Campaign"]] = models.Manager()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:campaign", args=[self.pk])

    @property
    def recoverable_until(self) -> datetime:
        assert self.deleted_at is not None
        return self.deleted_at + timedelta(days=RECOVERY_DAYS)

    @property
    def house_rules(self) -> HouseRules:
        return msgspec.convert(self.rules, HouseRules)

    @property
    def takeovers(self) -> list[Takeover]:
        return msgspec.convert(self.takeovers_data, list[Takeover])

    def table(self, kind: str) -> Table:
        if kind == Kind.MODIFICATION:
            return self.modifications
        return self.scars if kind == Kind.SCAR else self.prestige


class PlannedMission(models.Model):
    """A mission in one campaign's list: its chapter and position, where it leads, and what locks it."""

    class Result(models.TextChoices):
        WON = "won"
        LOST = "lost"
        PLAYED = "played"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="planned_missions")
    mission = models.ForeignKey("missions.Mission", models.PROTECT, related_name="+")
    chapter = models.PositiveSmallIntegerField(default=1)
    position = models.PositiveIntegerField()
    skipped = models.BooleanField(default=False)
    # Each result leads to a mission, to an ending, or to nothing in particular.
    if_won = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    if_lost = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    ending_if_won = models.ForeignKey("campaign.Passage", models.RESTRICT, null=True, related_name="+")
    ending_if_lost = models.ForeignKey("campaign.Passage", models.RESTRICT, null=True, related_name="+")
    # Its lock (STORY-2): all of these that are set must hold, unless the master has `unlocked` it.
    from_chapter = models.PositiveSmallIntegerField(default=0)
    after = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    after_result = models.CharField(max_length=10, choices=Result, default=Result.PLAYED)
    mark = models.CharField(max_length=NAME_LENGTH, blank=True)
    unmarked = models.BooleanField(default=False)
    unlocked = models.BooleanField(default=False)

    class Meta:
        ordering = ("position",)
        constraints = (models.UniqueConstraint(fields=["campaign", "mission"], name="one_leg_per_mission"),)

    def __str__(self) -> str:
        return str(self.mission)

    @property
    def has_a_lock(self) -> bool:
        return bool(self.from_chapter or self.after_id or self.mark)

    def leads_to(self, *, won: bool) -> int | None:
        return self.if_won_id if won else self.if_lost_id

    def ends_with(self, *, won: bool) -> int | None:
        return self.ending_if_won_id if won else self.ending_if_lost_id
