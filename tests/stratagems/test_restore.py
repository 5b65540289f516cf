import pytest
from msgspec.structs import replace

from common.validation import InvalidRecord
from engine.data import cards
from engine.data.dice import Dice
from engine.data.effects import Harm
from stratagems.archive import DeckEntryRecord, DeckRecord, deck_record
from stratagems.models import Card, Deck
from stratagems.restore import restore_deck
from stratagems.starter import create_deck

PLAIN = cards.Card('T’au <b> 6" 🎲')


def deck_of(*cards, copies=1):
    return DeckRecord("Dell'Ombra", tuple(DeckEntryRecord(card, copies) for card in cards))


def test_a_deck_comes_back_as_it_was(owner):
    record = deck_record(create_deck(None))

    deck = restore_deck(owner, record)

    assert len(record.cards) == 24
    assert deck_record(deck) == record
    assert {entry.card.owner for entry in deck.entries.all()} == {owner}


def test_what_the_owner_has_is_used_again_unless_it_differs(owner):
    deck = restore_deck(owner, deck_of(PLAIN))
    assert restore_deck(owner, deck_of(PLAIN)) == deck

    assert restore_deck(owner, deck_of(PLAIN, replace(PLAIN, text="Another"))) != deck
    assert Card.objects.count() == 2


def test_two_equal_cards_of_a_deck_stay_two(owner):
    assert deck_record(restore_deck(owner, deck_of(PLAIN, PLAIN))) == deck_of(PLAIN, PLAIN)


@pytest.mark.parametrize(
    "record",
    [
        deck_of(PLAIN, replace(PLAIN, name="")),
        deck_of(PLAIN, replace(PLAIN, name="x" * 61)),
        deck_of(PLAIN, replace(PLAIN, text="a\0b")),
        deck_of(PLAIN, replace(PLAIN, radius=10**30)),
        deck_of(PLAIN, replace(PLAIN, effects=(Harm(Dice(0, 10**30, 1)),))),
        deck_of(PLAIN, copies=0),
        deck_of(PLAIN, copies=10),
        deck_of(*[PLAIN] * 101),
    ],
)
def test_what_the_editors_refuse_is_refused(owner, record):
    with pytest.raises(InvalidRecord, match="is not valid"):
        restore_deck(owner, record)
    assert (Card.objects.count(), Deck.objects.count()) == (0, 0)
