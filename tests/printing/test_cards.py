from math import ceil

from django.urls import reverse
from django.utils import translation

from stratagems.printing.cards import print_cards
from stratagems.words import describe_effect
from tests.printing.extremes import NAME, WORDY_CARD, make_monster
from tests.printing.reading import Printed, fetch


def test_a_deck_prints_every_copy_nine_to_a_page(master, things):
    things.deck.entries.filter(card=things.card).update(copies=9)
    deck = fetch(master, reverse("stratagems:print_deck", args=[things.deck.pk]))
    assert len(deck.pages) == ceil(len(things.deck.to_engine()) / 9)
    assert deck.count(things.card.name) == 9


def test_the_wordiest_card_stays_within_its_cut_marks():
    with translation.override("it"):
        card = Printed(print_cards("", [WORDY_CARD]))
        assert all(describe_effect(effect) in card for effect in WORDY_CARD.effects)
    assert WORDY_CARD.text in card
    runs = card.runs()
    assert all(10.5 < x < 73.5 and 16.5 < y < 104.5 and size > 4.5 for _text, x, y, size in runs)
    heights = {text: y for text, _x, y, _size in runs}
    assert next(y for text, y in heights.items() if text.endswith("Fine.")) < next(
        y for text, y in heights.items() if text.startswith("QUANDO")
    )


def test_the_largest_enemy_gets_a_card_that_holds_it(master, owner):
    monster = make_monster(owner)
    card = fetch(master, reverse("missions:print_enemies"))
    assert len(card.pages) == 1
    assert all(words in card for words in (NAME, "20 models", "2++", *map(str, monster.weapons.all())))
    assert all(11 < x < 105 and 16.5 < y < 280.5 and size > 5 for _text, x, y, size in card.runs())


def test_a_search_narrows_the_enemy_cards(master, owner, things):
    make_monster(owner)
    cards = fetch(master, reverse("missions:print_enemies", query={"q": "Montefeltro"}))
    assert NAME in cards
    assert things.profile.name not in cards
