from django.db import models

from characters.models.bases import LIST_LENGTH, BaseSheet, BaseWeapon, comma_separated
from engine.data.sheet import Sheet
from engine.data.stats import NO_SAVE
from stratagems.models import TEXT_LENGTH, Deck
from stratagems.owned import NAME_LENGTH, Reusable

PRIMARY_POINTS = 3
SECONDARY_POINTS = 1
MOST_SECONDARIES = 3
MOST_MARKERS = 12
MOST_WAVES = 20
BRIEFING_LENGTH = 4000


class EnemyProfile(BaseSheet, Reusable):
    invulnerable = models.PositiveSmallIntegerField(default=NO_SAVE)
    keywords = models.CharField(max_length=LIST_LENGTH, blank=True)
    unit_size = models.PositiveSmallIntegerField(default=1)

    class Meta(Reusable.Meta):
        pass

    def to_engine(self, key: str) -> Sheet:
        return Sheet(
            key=key,
            name=self.name,
            stats=self.stats(self.invulnerable),
            weapons=tuple(weapon.to_engine() for weapon in self.weapons.all()),
            keywords=comma_separated(self.keywords),
            models=self.unit_size,
        )


class EnemyWeapon(BaseWeapon):
    profile = models.ForeignKey(EnemyProfile, models.CASCADE, related_name="weapons")

    class Meta(BaseWeapon.Meta):
        constraints = [
            models.UniqueConstraint(fields=("profile", "number"), name="one_enemy_weapon_to_a_number")
        ]


class Secondary(Reusable):
    text = models.CharField(max_length=TEXT_LENGTH, blank=True)


class Mission(Reusable):
    briefing = models.TextField(blank=True)
    primary = models.CharField(max_length=NAME_LENGTH)
    primary_text = models.CharField(max_length=TEXT_LENGTH, blank=True)
    objectives = models.PositiveSmallIntegerField(default=0)
    crates = models.PositiveSmallIntegerField(default=0)
    secondaries = models.ManyToManyField(Secondary, related_name="missions")
    secondaries_drawn = models.PositiveSmallIntegerField(default=0)
    deck = models.ForeignKey(Deck, models.RESTRICT, null=True, related_name="missions")

    class Meta:
        ordering = ("pk",)


class Wave(models.Model):
    """`count` units of a profile, which are on the table when `round` starts."""

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="waves")
    profile = models.ForeignKey(EnemyProfile, models.RESTRICT, related_name="waves")
    count = models.PositiveSmallIntegerField(default=1)
    round = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ("round", "pk")

    def __str__(self) -> str:
        return f"{self.count} × {self.profile}"
