from django.db import models

from common.owned import Reusable
from engine import formats
from engine.data import cards

MOST_COPIES = 9
MOST_CARDS = 100


class Card(Reusable):
    definition = models.JSONField()

    def store(self, card: cards.Card) -> None:
        self.name = card.name
        self.definition = formats.stored(card)

    def to_engine(self) -> cards.Card:
        return formats.read(self.definition, cards.Card)


class Deck(Reusable):
    def to_engine(self) -> tuple[cards.Card, ...]:
        entries = self.entries.select_related("card")
        return tuple(card for entry in entries for card in [entry.card.to_engine()] * entry.copies)


class DeckEntry(models.Model):
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="entries")
    card = models.ForeignKey(Card, models.RESTRICT, related_name="entries")
    copies = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ("pk",)
        constraints = [models.UniqueConstraint(fields=("deck", "card"), name="one_entry_for_a_card")]

    def __str__(self) -> str:
        return f"{self.copies} × {self.card}"
