"""From an archive's records back to cards and decks."""

from collections.abc import Collection

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from common.forms.fields import NumberField
from common.validation import InvalidRecord, at_most, clean_field, cleaned
from engine.data import cards
from engine.data.effects import Flaw
from engine.data.powers import Duration
from engine.names import unnumbered
from jobs.imports import Import, importing
from rulebook.forms.effects import check_effects
from rulebook.forms.flaws import FLAWS
from stratagems.archive import DeckRecord, deck_record
from stratagems.forms.cards import CardForm
from stratagems.forms.decks import DeckForm
from stratagems.models import MOST_CARDS, MOST_COPIES, Card, Deck, DeckEntry


def clean_card(card: cards.Card) -> cards.Card:
    """The card, checked against the bounds that the editor adds to the engine's own."""
    check_effects(card.name, card.effects)
    if card.duration == Duration.ATTACK:
        raise InvalidRecord(card.name, _("How long does it last?"), str(FLAWS[Flaw.NO_ATTACK][1]))
    given = {name: value for name in ("text", "keyword", "radius") if (value := getattr(card, name))}
    return replace(card, **cleaned(CardForm, card.name, name=card.name, **given))


def _same(held: cards.Card, given: cards.Card) -> bool:
    """A card may have been numbered when it came in."""
    return unnumbered(held.name) == unnumbered(given.name) and replace(held, name=given.name) == given


def _holds(deck: Deck, record: DeckRecord) -> bool:
    held = deck_record(deck).cards
    return len(held) == len(record.cards) and all(
        one.copies == other.copies and _same(one.card, other.card)
        for one, other in zip(held, record.cards, strict=True)
    )


def add_card(into: Import, record: cards.Card, besides: Collection[Card]) -> Card:
    record = clean_card(record)

    def same(card: Card) -> bool:
        return replace(card.to_engine(), name=record.name) == record

    if found := into.find_equal(Card.objects.all(), record.name, same, besides):
        return found
    (card := Card()).store(replace(record, name=into.name_for(Card, record.name)))
    return into.add(card)


def add_deck(into: Import, record: DeckRecord) -> Deck:
    name = cleaned(DeckForm, record.name, name=record.name)["name"]
    at_most(MOST_CARDS, sum(entry.copies for entry in record.cards), name, _("Cards"))
    for entry in record.cards:
        clean_field(NumberField(1, MOST_COPIES, label=_("Copies")), entry.card.name, entry.copies)
    if found := into.find_equal(Deck.objects.all(), name, lambda deck: _holds(deck, record)):
        return found
    copies: dict[Card, int] = {}
    for entry in record.cards:
        copies[add_card(into, entry.card, copies)] = entry.copies
    deck = into.add(Deck(name=into.name_for(Deck, name)))
    into.attach(DeckEntry(deck=deck, card=card, copies=count) for card, count in copies.items())
    return deck


def restore_deck(owner: User | None, record: DeckRecord) -> Deck:
    with importing(owner, numbering=True) as into:
        return add_deck(into, record)
