from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from common.deletion import delete_unless_in, delete_unused
from engine.data import cards
from engine.personal_cards import for_the_party
from stratagems.models import Card, Deck, DeckEntry


@transaction.atomic
def save_card(card: Card, definition: cards.Card, revision: int = 0) -> Card:
    card.store(definition)
    card.save_over(revision)
    return card


def copy_card(card: Card) -> Card:
    return save_card(Card(owner=card.owner), replace(card.to_engine(), name=card.name_of_copy()))


@transaction.atomic
def delete_card(card: Card) -> None:
    delete_unless_in(card, Deck.objects.filter(entries__card=card))


def personal_cards(owner: User | None) -> dict[Card, cards.Card]:
    """The owner's cards that a legendary character may take, each as it would be taken."""
    stored = Card.objects.filter(owner=owner)
    return {card: taken for card in stored if (taken := for_the_party(card.to_engine()))}


@transaction.atomic
def save_deck(deck: Deck, copies: Mapping[Card, int], revision: int = 0) -> Deck:
    deck.save_over(revision)
    deck.entries.all().delete()
    DeckEntry.objects.bulk_create(
        DeckEntry(deck=deck, card=card, copies=n) for card, n in copies.items() if n
    )
    return deck


def copy_deck(deck: Deck) -> Deck:
    copies = {entry.card: entry.copies for entry in deck.entries.select_related("card")}
    return save_deck(Deck(owner=deck.owner, name=deck.name_of_copy()), copies)


def delete_deck(deck: Deck) -> None:
    delete_unused(deck, _("“%(name)s” cannot be deleted while a mission uses it.") % {"name": deck})
