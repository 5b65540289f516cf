from functools import partial
from io import BytesIO
from math import ceil

import typst
from django.urls import reverse
from django.utils import translation

from benchmarks.long_work.files import spreadsheet
from missions.importing.files import read_units
from missions.importing.fitting import Fitter
from missions.importing.offers import preview
from missions.importing.services import import_profiles
from missions.printing import enemies
from rulebook.effects import describe_effect
from stratagems.printing.cards import print_cards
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


def test_cards_too_many_to_typeset_at_once_come_in_one_file_with_full_pages(master, owner, monkeypatch):
    import_profiles(owner, preview(read_units(BytesIO(spreadsheet("Guard", 20))), Fitter.enemy).offers)
    compiled = []
    monkeypatch.setattr(enemies, "FITTED_WEIGHT", 16_000)
    monkeypatch.setattr(typst, "compile", partial(counting, compiled, typst.compile))

    cards = fetch(master, reverse("missions:print_enemies"))

    assert [page.count("guard") for page in cards.pages] == [8, 8, 4]
    assert all(f"Rifle {number}" in cards for number in range(20))
    assert len(compiled) > 1


def counting(compiled, compile_, source, **options):
    if source:
        compiled.append(source)
    return compile_(source, **options)
