"""A master's cards and decks, under /api/v1/."""

from collections.abc import Callable
from typing import Self

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.api.inputs import Body, Id, check, invalid
from accounts.api.library import Stored, library_routes
from common.validation import InvalidRecord, form_data
from engine.data import cards
from stratagems import services
from stratagems.forms.decks import DeckForm
from stratagems.models import Card, Deck
from stratagems.restore import clean_card


class StoredCard(Stored):
    card: cards.Card

    def renamed(self, rename: Callable[[str], str]) -> Self:
        return replace(self, card=replace(self.card, name=rename(self.card.name)))


class Copies(Body):
    card: Id
    copies: int = 1


class StoredDeck(Stored):
    name: str
    cards: tuple[Copies, ...] = ()


def _card(card: Card) -> StoredCard:
    return StoredCard(card.to_engine(), id=card.pk, revision=card.revision)


def _save_card(card: Card, body: StoredCard) -> Card:
    try:
        return services.save_card(card, clean_card(body.card), body.revision)
    except InvalidRecord as error:
        raise invalid("card", error) from None


def _deck(deck: Deck) -> StoredDeck:
    entries = sorted((entry.card_id, entry.copies) for entry in deck.entries.all())
    return StoredDeck(
        deck.name, tuple(Copies(*entry) for entry in entries), id=deck.pk, revision=deck.revision
    )


def _save_deck(deck: Deck, body: StoredDeck) -> Deck:
    copies = {f"copies-{entry.card}": entry.copies for entry in body.cards}
    form = DeckForm(form_data({"name": body.name, "revision": body.revision, **copies}), deck)
    if form.library.filter(pk__in=[entry.card for entry in body.cards]).count() != len(body.cards):
        raise invalid("cards", _("List only cards of your own, and each of them once."))
    check(form, rename={name: f"cards[{n}].copies" for n, name in enumerate(copies)})
    return form.save()


urlpatterns = [
    *library_routes("cards", "card", Card, StoredCard, _card, _save_card, services.delete_card),
    *library_routes("decks", "deck", Deck, StoredDeck, _deck, _save_deck, services.delete_deck, "entries"),
]
