from collections.abc import Container
from typing import Self

import msgspec
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.models.sheets import Character, Weapon
from characters.outings import LINE_LENGTH, Occasion
from common.owned import TEXT_LENGTH, Owned
from engine import formats
from engine.core.hooks import Family
from engine.data.attached import EFFECTS, Attached
from engine.data.cards import Card
from engine.data.effects import Condition, Effect
from engine.names import NAME_LENGTH
from engine.views.units import Tag
from rulebook.effects import describe_lasting_effect
from rulebook.names import choice_name, rule_name, rule_text

SOURCE_LENGTH = 100


class Kind(models.TextChoices):
    """The values are those of the engine's families of rules."""

    MODIFICATION = "modification", _("Weapon modifications")
    SCAR = "scar", _("Scars")
    PRESTIGE = "prestige", _("Prestige")


KIND_NAMES = {Kind.MODIFICATION: _("Modification"), Kind.SCAR: _("Scar"), Kind.PRESTIGE: _("Prestige")}


def family_of(tag: Tag) -> Family:
    """As `tag.family`, but a row that a master wrote goes with the others of its table."""
    own = tag.rule == EFFECTS and tag.condition != Condition.KEYWORD and tag.arg in Kind.values
    return Family(tag.arg) if own else tag.family


class Table(Owned):
    """A standard table belongs to nobody, never changes, and is named by its kind."""

    kind = models.CharField(max_length=12, choices=Kind)
    standard = models.BooleanField(default=False)

    class Meta:
        ordering = ("-standard", "name", "pk")
        constraints = [
            models.UniqueConstraint(
                fields=("kind",), condition=models.Q(standard=True), name="one_standard_table_of_a_kind"
            )
        ]

    def __str__(self) -> str:
        return self.name or self.get_kind_display()

    @classmethod
    def ownerless(cls) -> "models.QuerySet[Self]":
        return super().ownerless().filter(standard=False)


class Result(models.Model):
    """An engine rule or, with the rule `effects`, the master's own. `label` and `text` are the master's."""

    rule = models.CharField(max_length=30)
    label = models.CharField(max_length=NAME_LENGTH, blank=True)
    text = models.CharField(max_length=TEXT_LENGTH, blank=True)
    effects = models.JSONField(default=list)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.label or str(rule_name(self.rule))

    @property
    def description(self) -> str:
        if self.rule != EFFECTS:
            return str(rule_text(self.rule))
        sentences = [f"{describe_lasting_effect(effect)}." for effect in self.engine_effects]
        return " ".join([*sentences, self.text]).strip()

    @property
    def by_hand(self) -> bool:
        """Whether it is only words, which the table applies and the app does not."""
        return self.rule == EFFECTS and bool(self.text) and not self.effects

    @property
    def engine_effects(self) -> tuple[Effect, ...]:
        return formats.read(self.effects, tuple[Effect, ...])

    @property
    def identity(self) -> tuple[str, str]:
        """What makes two results the same: their rule or, for a master's own, their name."""
        return self.rule, self.label.casefold() if self.rule == EFFECTS else ""


class TableRow(Result):
    """One row of a table. `face` is the die that gives it or, for prestige, its place in the order."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="rows")
    face = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ("face",)
        constraints = [models.UniqueConstraint(fields=("table", "face"), name="one_row_to_a_face")]


class Award(Result):
    """A copy of the row as it was when earned. A modification belongs to its weapon's bearer.

    One that is `spare` is on no weapon, and does nothing until it is handed to one.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="awards")
    weapon = models.ForeignKey(Weapon, models.RESTRICT, null=True, related_name="awards")
    kind = models.CharField(max_length=12, choices=Kind)
    choice = models.CharField(max_length=30, blank=True)
    card = models.JSONField(null=True)
    # What can take it back, and where it came from in words that need no translating.
    source = models.CharField(max_length=SOURCE_LENGTH, blank=True, db_index=True)
    origin = models.TextField(blank=True)
    occasion_data = models.JSONField(null=True)
    # Its player's own words about it.
    note = models.CharField(max_length=LINE_LENGTH, blank=True)

    class Meta:
        ordering = ("pk",)

    @property
    def engine_card(self) -> Card | None:
        return formats.read(self.card, Card) if self.card else None

    @property
    def occasion(self) -> Occasion | None:
        return msgspec.convert(self.occasion_data, Occasion) if self.occasion_data else None

    def story(self, within: Container[str] = ()) -> str:
        """Where it came from, in words. A campaign that is named in `within` goes without saying."""
        occasion = self.occasion
        return occasion.words(self.origin, within) if occasion else self.origin

    @property
    def spare(self) -> bool:
        return self.kind == Kind.MODIFICATION and self.weapon_id is None

    @property
    def chosen(self) -> str:
        if self.spare:
            return gettext("on no weapon")
        if card := self.engine_card:
            return card.name
        return str(choice_name(self.choice)) if self.choice else ""

    def to_engine(self) -> Attached:
        card = self.engine_card
        return Attached(
            self.rule,
            # A master's own rows are all one rule, so `family_of` reads their kind here.
            arg=self.kind if self.rule == EFFECTS else self.choice,
            label=self.label,
            effects=self.engine_effects,
            card=card,
            uses=1 if card else None,
        )
