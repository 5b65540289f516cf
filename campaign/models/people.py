from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import new_token
from campaign.models.campaigns import Campaign

PASS_DAYS = 7


class Newcomer(NamedTuple):
    """Somebody who waits to be admitted. `claim` names a seat that they want back, and `wish` a character."""

    pk: int
    name: str
    claim: str | None
    wish: str | None


class MemberQuerySet(models.QuerySet["Member"]):
    def not_deleted(self) -> "MemberQuerySet":
        """Those of campaigns that are not deleted."""
        return self.filter(campaign__deleted_at=None)

    def waiting(self) -> "MemberQuerySet":
        return self.filter(role=Member.Role.WAITING)

    def newcomers(self) -> list[Newcomer]:
        names = ("user__name", "claim__user__name", "wish__character__name")
        return [Newcomer(*row) for row in self.waiting().values_list("pk", *names)]

    def seated_guests(self) -> "MemberQuerySet":
        """The players who have no password to get back in with."""
        return self.filter(role=Member.Role.PLAYER, user__is_guest=True).select_related("user")

    def masters(self) -> "MemberQuerySet":
        return self.filter(role=Member.Role.MASTER)


class Member(models.Model):
    class Role(models.TextChoices):
        MASTER = "master"
        PLAYER = "player"
        WAITING = "waiting"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    # The character that a newcomer asked for, while the master has yet to admit them.
    wish = models.ForeignKey("campaign.PartySlot", models.SET_NULL, null=True, related_name="+")
    # Whose seat a newcomer says is theirs, while the master has yet to give it back.
    claim = models.ForeignKey("self", models.CASCADE, null=True, related_name="claimants")
    # Names the form that they joined by, so that a double tap makes one person.
    join_key = models.CharField(max_length=32, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["campaign", "user"], name="one_member_per_user"),)

    def __str__(self) -> str:
        return self.user.name

    @property
    def is_organiser(self) -> bool:
        """Whether they look after the seats, the party and the house rules."""
        return self.role == self.Role.MASTER

    @property
    def is_master(self) -> bool:
        """Whether they also see the secrets."""
        return self.is_organiser and not self.campaign.masterless

    @property
    def judges(self) -> bool:
        """Whether they start stages and settle their results, as everybody does with no master."""
        return self.is_organiser or (self.campaign.masterless and not self.is_waiting)

    @property
    def is_waiting(self) -> bool:
        return self.role == self.Role.WAITING


def pass_expiry() -> datetime:
    return timezone.now() + timedelta(days=PASS_DAYS)


class Pass(models.Model):
    """A one-time link. It hands over `member`'s seat or, with no member, makes a second master."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="passes")
    member = models.OneToOneField(Member, models.CASCADE, null=True, related_name="+")
    # The seat comes back in each campaign of this master's. With none, the campaign's owner is meant.
    issuer = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # The browser that has used it, which may send it again.
    used_by = models.CharField(max_length=64, blank=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    expires_at = models.DateTimeField(default=pass_expiry)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"pass to {self.campaign}"
