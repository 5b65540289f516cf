from typing import Any

import msgspec
from django.db import transaction

from accounts.models import User
from common.content import read_content, with_dice_read
from engine.data import cards
from stratagems.models import Card, Deck
from stratagems.services import save_card, save_deck

DECK_KEY = "starter"


def _card(owner: User | None, key: str, entry: dict[str, Any]) -> Card:
    if card := Card.objects.filter(owner=owner, starter_key=key).first():
        return card
    return save_card(Card(owner=owner, starter_key=key), msgspec.convert(with_dice_read(entry), cards.Card))


@transaction.atomic
def create_deck(owner: User | None, key: str = DECK_KEY) -> Deck:
    """Adds the starter deck. Whatever the owner already has of it is kept as it is, with their changes."""
    content = read_content("stratagems")
    entry = content["decks"][key]
    copies = {_card(owner, card, content["cards"][card]): 1 for card in entry["cards"]}
    deck = Deck.objects.filter(owner=owner, starter_key=key).first()
    return deck or save_deck(Deck(owner=owner, starter_key=key, name=entry["name"]), copies)
