from collections.abc import Iterable, Sequence

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from msgspec.structs import replace

from accounts.models import new_token
from battles.models import Battle
from characters.models.bases import BaseSheet, BaseWeapon, comma_separated
from common.owned import Owned
from engine import formats
from engine.data.sheet import Sheet
from engine.names import NAME_LENGTH
from skirmish.data import Lineup, Plan

MOST_FOLLOWERS = 5
MOST_PEOPLE = 12


def lineup_of(name: str, sheets: Sequence[Sheet]) -> Lineup:
    """A squad's sheets, each with its key in the battle. The first is the leader."""
    leader, *followers = sheets
    keyed = (replace(sheet, key=f"follower{n}") for n, sheet in enumerate(followers, 1))
    return Lineup(name, replace(leader, key="leader"), tuple(keyed))


class Squad(Owned):
    """Somebody's own squad. Prefetch `fighters__weapons` to turn several into line-ups."""

    class Meta:
        ordering = ("name", "pk")

    def get_absolute_url(self) -> str:
        return reverse("skirmish:squad", args=[self.pk])

    def lineup(self) -> Lineup:
        return lineup_of(self.name, [one.to_engine(one.weapons.all()) for one in self.fighters.all()])


class Fighter(BaseSheet):
    """One member of a squad.

    The leader is the one with a class. It is created with its squad, and so comes first.
    """

    squad = models.ForeignKey(Squad, models.CASCADE, related_name="fighters")
    class_id = models.CharField(max_length=20, blank=True)
    class_name = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta:
        ordering = ("pk",)
        constraints = [
            models.UniqueConstraint(
                fields=["squad"], condition=~models.Q(class_id=""), name="one_leader_to_a_squad"
            )
        ]

    def to_engine(self, weapons: Iterable["FighterWeapon"]) -> Sheet:
        armed = tuple(weapon.to_engine() for weapon in weapons)
        sheet = Sheet(
            "fighter", self.name, self.stats(), armed, self.class_id, comma_separated(self.keywords)
        )
        return replace(sheet, traits=self.traits, abilities=self.abilities, class_name=self.class_name)


class FighterWeapon(BaseWeapon):
    fighter = models.ForeignKey(Fighter, models.CASCADE, related_name="weapons")

    class Meta(BaseWeapon.Meta):
        constraints = [
            models.UniqueConstraint(fields=("fighter", "number"), name="one_fighter_weapon_to_a_number")
        ]


class Skirmish(Owned):
    """One skirmish.

    Named after its squad. It has no battle while the table is being laid, and a result once it is over. The
    draw is stored whole, so that it outlives a change to the content.
    """

    seed = models.PositiveBigIntegerField()
    # JSON as text, since jsonb would reorder it.
    plan_data = models.TextField()
    result_data = models.TextField(blank=True)
    battle = models.OneToOneField(Battle, models.RESTRICT, null=True, related_name="+")
    invitation = models.CharField(max_length=32, unique=True, default=new_token)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-pk",)

    def get_absolute_url(self) -> str:
        return reverse("skirmish:skirmish", args=[self.pk])

    @property
    def plan(self) -> Plan:
        return formats.read(msgspec.json.decode(self.plan_data), Plan)


class Player(models.Model):
    """Somebody in a skirmish.

    `join_key` is that of the form that made a guest, so that a double tap makes only one.
    """

    skirmish = models.ForeignKey(Skirmish, models.CASCADE, related_name="players")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    join_key = models.CharField(max_length=32, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)
        constraints = [models.UniqueConstraint(fields=["skirmish", "user"], name="one_place_in_a_skirmish")]

    def __str__(self) -> str:
        return str(self.user)
