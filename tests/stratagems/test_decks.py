import re

import pytest
from django.urls import reverse
from django.utils import translation

from accounts.services import create_account
from engine.data.cards import Card as EngineCard
from engine.data.cards import CardKind, Timing
from engine.data.effects import Change, Forbid, Harm, Heal, Reinforce
from engine.data.powers import Duration, Scope
from stratagems.models import Card, Deck
from stratagems.services import personal_cards
from stratagems.starter import create_deck
from tests.stratagems.library import fields_of, submit


@pytest.mark.rule("CAMP-5")
@pytest.mark.parametrize("language", ["it", "en"])
def test_the_starter_deck_shows_all_that_a_card_can_be(owner, language):
    with translation.override(language):
        cards = create_deck(owner).to_engine()

    assert len({card.name for card in cards}) == 24
    assert {card.kind for card in cards} == set(CardKind)
    assert {card.scope for card in cards} == set(Scope)
    assert {card.timing for card in cards} == set(Timing)
    assert {card.duration for card in cards} == set(Duration) - {Duration.ATTACK}
    assert {type(e) for card in cards for e in card.effects} == {Change, Forbid, Harm, Heal, Reinforce}


def test_a_deck_holds_the_copies_asked_for(master, things):
    submit(master, reverse("stratagems:new_deck"), {"name": "Small", f"copies-{things.card.pk}": "3"})

    assert Deck.objects.get(name="Small").to_engine() == (things.card.to_engine(),) * 3


def test_a_deck_has_a_limit(master, things):
    nine_each = {f"copies-{card.pk}": "9" for card in Card.objects.all()}

    page = submit(master, reverse("stratagems:edit_deck", args=[things.deck.pk]), nine_each)

    assert "100 cards at most" in page.text
    assert len(things.deck.to_engine()) == 24


def test_another_masters_cards_are_neither_shown_nor_taken(client, things):
    client.force_login(create_account("Other", "a long password"))

    submit(client, reverse("stratagems:new_deck"), {"name": "Mine", f"copies-{things.card.pk}": "1"})

    assert Deck.objects.get(name="Mine").to_engine() == ()
    assert things.card.name not in client.get(reverse("stratagems:index")).text


def test_what_is_in_use_says_why_it_stays(master, things):
    card = master.post(reverse("stratagems:delete_card", args=[things.card.pk]), follow=True)
    deck = master.post(reverse("stratagems:delete_deck", args=[things.deck.pk]), follow=True)

    assert "first take it out of Perils of Salmastra" in card.text
    assert "while a mission uses it" in deck.text
    assert len(things.deck.to_engine()) == 24


def test_an_unused_deck_and_then_its_card_can_go(master, owner):
    deck, card = create_deck(owner), Card.objects.first()

    master.post(reverse("stratagems:delete_deck", args=[deck.pk]))
    master.post(reverse("stratagems:delete_card", args=[card.pk]))

    assert (Deck.objects.count(), Card.objects.count()) == (0, 23)


@pytest.mark.rule("PRE-5")
def test_cards_that_cannot_serve_the_party_are_not_offered_as_personal_ones(owner, things):
    assert {card.name for card in set(Card.objects.all()) - set(personal_cards(owner))} == {
        "Shift Change",
        "Temporary Staff",
        *("Whiteout", "Knee-Deep Brine", "Dry Lightning", "The First Rain"),
        *("Singing on the Radio", "The Breaking Note", "The Salt Grows Back"),
    }


@pytest.fixture
def thousand(owner):
    cards = [Card(owner=owner) for _ in range(1000)]
    for number, card in enumerate(cards):
        card.store(EngineCard(f"Card {number:03}", text="The tide rises past the bulkheads. " * 3))
    return Card.objects.bulk_create(cards)


def test_a_deck_is_saved_from_a_library_of_a_thousand_cards(master, thousand):
    url, first, last = reverse("stratagems:new_deck"), thousand[0], thousand[-1]
    opened = master.get(url)
    assert len(opened.content) < 200_000

    turned = master.post(url, fields_of(opened.text) | {f"copies-{first.pk}": "2", "page": "2"})
    found = master.post(url, fields_of(turned.text) | {"q": "card 999", "page": "1"})
    assert (Deck.objects.count(), "errorlist" in found.text) == (0, False)
    assert [name for name in fields_of(found.text) if "copies" in name] == [
        f"copies-{card.pk}" for card in (first, last)
    ]
    master.post(url, fields_of(found.text) | {"name": "Ends", f"copies-{last.pk}": "1"})

    deck = Deck.objects.get()
    submit(master, reverse("stratagems:edit_deck", args=[deck.pk]))
    assert [card.name for card in deck.to_engine()] == ["Card 000", "Card 000", "Card 999"]


def test_a_card_set_to_no_copies_leaves_the_deck(master, things):
    submit(master, reverse("stratagems:edit_deck", args=[things.deck.pk]), {f"copies-{things.card.pk}": "0"})
    assert len(things.deck.to_engine()) == 23


def test_the_library_shows_every_card_once_over_its_pages(master, thousand):
    url = reverse("stratagems:index")
    pages = [master.get(url, {"page": number}).text for number in (1, 2, 28)]
    assert all(len(page.encode()) < 200_000 for page in pages)
    assert [re.findall(r'fold-title"><strong>Card (\d+)', page)[::35] for page in pages] == [
        ["000", "035"],
        ["036", "071"],
        ["972"],
    ]
    assert re.findall(r'fold-title"><strong>Card (\d+)', master.get(url, {"q": "500"}).text) == ["500"]
