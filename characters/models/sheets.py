from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import models

from characters.models.bases import BaseSheet, BaseWeapon, comma_separated
from engine.data.sheet import Sheet
from engine.names import NAME_LENGTH
from rulebook.abilities import ability_in_full
from rulebook.names import class_title, rule_text

if TYPE_CHECKING:
    from characters.models.awards import Award

PROSE_LENGTH = 5000


class Character(BaseSheet):
    """A PG, with base values. Prefetch `weapons` and `awards` to turn several into sheets."""

    class_id = models.CharField(max_length=20)
    # Only for a class that the master wrote.
    class_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Blank with no portrait. It changes with the picture, so an address that holds it can be cached.
    portrait_tag = models.CharField(max_length=16, blank=True)
    # Its player writes both. The biography is Markdown, and the notes are for that player and the masters.
    biography = models.TextField(blank=True)
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ("pk",)

    @property
    def class_title(self) -> str:
        return class_title(self.class_id, self.class_name)

    @property
    def class_text(self) -> str:
        """What its class does."""
        own = next((ability for ability in self.abilities if ability.of_class), None)
        return f"{own.name}: {ability_in_full(own)}" if own else rule_text(self.class_id)

    def weapon_names(self) -> dict[int | None, str]:
        return {weapon.pk: weapon.name for weapon in self.weapons.all()}

    def to_engine(self, key: str, earned: "Iterable[Award] | None" = None) -> Sheet:
        """With all its awards, or only with those `earned`."""
        awards = [award for award in (self.awards.all() if earned is None else earned) if not award.spare]
        weapons = (
            weapon.to_engine(*(award.to_engine() for award in awards if award.weapon_id == weapon.pk))
            for weapon in self.weapons.all()
        )
        return Sheet(
            key=key,
            name=self.name,
            stats=self.stats(),
            weapons=tuple(weapons),
            class_=self.class_id,
            rules=tuple(award.to_engine() for award in awards if award.weapon_id is None),
            keywords=comma_separated(self.keywords),
            traits=self.traits,
            abilities=self.abilities,
            class_name=self.class_name,
        )


class Weapon(BaseWeapon):
    character = models.ForeignKey(Character, models.CASCADE, related_name="weapons")

    class Meta(BaseWeapon.Meta):
        constraints = [models.UniqueConstraint(fields=("character", "number"), name="one_weapon_to_a_number")]


class Portrait(models.Model):
    """A row of its own, so that no query for characters loads pictures.

    `jpeg` is what is shown. Once that has been framed, `whole` is the picture that it was cut from.
    """

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="portrait")
    jpeg = models.BinaryField()
    whole = models.BinaryField(null=True)
    frame = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"portrait of {self.character}"
