"""Decks as records for an archive. Like every such record, they hold no database id."""

from msgspec import Struct

from engine.data.cards import Card
from stratagems.models import Deck


class DeckEntryRecord(Struct, frozen=True):
    card: Card
    copies: int


class DeckRecord(Struct, frozen=True):
    name: str
    cards: tuple[DeckEntryRecord, ...]


def deck_record(deck: Deck) -> DeckRecord:
    entries = deck.entries.select_related("card")
    return DeckRecord(deck.name, tuple(DeckEntryRecord(e.card.to_engine(), e.copies) for e in entries))
