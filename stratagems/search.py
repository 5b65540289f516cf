from django.db.models import QuerySet

from common.search import matches
from rulebook.effects import KINDS, describe_effects
from stratagems.models import Card


def _words(stored: Card) -> list[object]:
    card = stored.to_engine()
    return [card.name, KINDS[card.kind], card.text, *describe_effects(card)]


def cards_matching(cards: QuerySet[Card], query: str) -> list[int]:
    """The ids of the cards that match by what is written on their face."""
    if not query.split():
        return list(cards.values_list("pk", flat=True))
    return [card.pk for card in cards if matches(query, *_words(card))]
