import pytest
from django.urls import reverse
from django.utils.html import escape

from engine.data.dice import Dice
from engine.data.effects import Change, FightFirst, Flaw, Harm, Reroll, Rerolled
from engine.data.powers import Duration, Scope
from engine.data.stats import Stat
from rulebook.forms.flaws import FLAWS
from stratagems.models import Card
from tests.stratagems.library import AWKWARD, fields_of, rows, submit

NEW = "/cards/new/"


def change(stat, how="better", amount="1"):
    return {"type": "change", "stat": stat, "how": how, "amount": amount}


def write(master, *effects, **answers):
    return submit(master, NEW, {"name": "Trick"} | rows("effects", *effects) | answers)


@pytest.mark.parametrize(
    ("effect", "stored", "words"),
    [
        (change("save"), Change(Stat.SAVE, -1), "Save better by 1"),
        (change("melee_skill", "worse", "2"), Change(Stat.MELEE_SKILL, 2), "Melee skill worse by 2"),
        (change("move", "worse", '2"'), Change(Stat.MOVE, -2), 'Movement −2"'),
        (change("hit"), Change(Stat.HIT, 1), "Hit roll +1"),
        (change("save", "set", "3+"), Change(Stat.SAVE, 3, replaces=True), "Save becomes 3+"),
        (change("ap", "set", "0"), Change(Stat.AP, 0, replaces=True), "AP becomes 0"),
        (
            change("hit", "worse") | {"type": "incoming"},
            Change(Stat.HIT, -1, incoming=True),
            "Attacks against it: Hit roll −1",
        ),
        ({"type": "reroll", "roll": "charge", "which": "ones"}, Reroll(Rerolled.CHARGE), "charge"),
        ({"type": "fight_first"}, FightFirst(), "Fights first when attacked in melee"),
        (
            {"type": "harm", "dice": "d6 + 1", "test": "4"},
            Harm(Dice(1, 6, 1), 4),
            "D6+1 mortal wounds, avoided on 4+",
        ),
    ],
)
def test_an_effect_is_stored_and_worded_as_it_was_meant(master, effect, stored, words):
    write(master, effect)

    assert Card.objects.get().to_engine().effects == (stored,)
    assert escape(words) in master.get(reverse("stratagems:index")).text


@pytest.mark.parametrize(
    ("effect", "answers", "field"),
    [
        (change("move"), {"duration": "instant"}, "duration"),
        (change("move"), {"scope": "weapon"}, "scope"),
        (change("move"), {"scope": "side"}, "side"),
        (change("move"), {"scope": "area"}, "radius"),
        (change("move"), {"condition": "keyword"}, "keyword"),
        (change("move"), {"rounds": "100"}, "rounds"),
        (change("wounds"), {"condition": "shocked"}, "condition"),
        (change("move", amount="0"), {}, "effects-0-amount"),
        (change("move", amount="25"), {}, "effects-0-amount"),
        (change("save", "set", "9"), {}, "effects-0-amount"),
        (change("damage", "set"), {}, "effects-0-how"),
        ({"type": "heal", "dice": "many"}, {}, "effects-0-dice"),
        ({"type": "reinforce", "count": "7"}, {}, "effects-0-count"),
    ],
)
def test_a_flaw_is_reported_at_its_field_and_the_rest_is_kept(master, effect, answers, field):
    page = write(master, effect, name=AWKWARD, **answers).text

    assert page.count('class="errorlist') == 1
    assert f'id="id_{field}_error"' in page
    assert fields_of(page)["name"] == AWKWARD
    assert not Card.objects.exists()


def test_every_flaw_has_a_message():
    assert set(FLAWS) == set(Flaw)


def test_answers_that_no_longer_apply_are_ignored(master):
    removed = change("move", amount="junk") | {"DELETE": "on"}

    write(master, removed, scope="everyone", side="squad", radius="junk", duration="turn", repeats="on")

    card = Card.objects.get().to_engine()
    assert (card.scope, card.side, card.radius, card.effects) == (Scope.EVERYONE, None, 0, ())
    assert (card.duration, card.repeats) == (Duration.TURN, False)


def test_a_seventh_effect_is_refused(master):
    assert "6 effects at most" in write(master, *[change("move")] * 7).text
    assert not Card.objects.exists()


@pytest.mark.slow
def test_every_starter_card_comes_through_the_editor_unchanged(master, things):
    for card in Card.objects.all():
        assert submit(master, reverse("stratagems:edit_card", args=[card.pk])).status_code == 302
        assert Card.objects.get(pk=card.pk).to_engine() == card.to_engine()


def test_a_stale_form_does_not_overwrite(master, things):
    url = reverse("stratagems:edit_card", args=[things.card.pk])
    old = fields_of(master.get(url).text)
    submit(master, url, {"name": "Newer"})

    assert "changed somewhere else" in master.post(url, old | {"name": "Older"}).text
    assert Card.objects.get(pk=things.card.pk).name == "Newer"


def test_the_preview_shows_an_unfinished_card_and_saves_nothing(master):
    typed = fields_of(master.get(NEW).text) | rows("effects", change("save"), {"type": "harm", "dice": "d"})

    assert "Save better by 1" in master.post(reverse("stratagems:preview"), typed).text
    assert "Choose the squad" in master.post(reverse("stratagems:preview"), typed | {"scope": "side"}).text
    assert not Card.objects.exists()


@pytest.mark.parametrize(
    ("effect", "answers", "said"),
    [
        (change("move", amount="two"), {}, "“two” cannot be used in “Amount”. Write a whole number"),
        (change("move", amount=""), {}, "“Amount” is still blank."),
        ({"type": "harm", "dice": "<b>"}, {}, "“&lt;b&gt;” cannot be used in “How many wounds?”"),
        (change("move"), {"rounds": "100"}, "“100” cannot be used in “How many rounds?”"),
        (change("move"), {"delay": "soon"}, "“soon” cannot be used in “Rounds to wait"),
    ],
)
def test_the_preview_says_which_value_it_cannot_read(master, effect, answers, said):
    typed = fields_of(master.get(NEW).text) | rows("effects", effect) | answers

    assert said in master.post(reverse("stratagems:preview"), typed).text


def test_the_preview_has_no_quarrel_with_a_removed_row_or_a_missing_name(master):
    typed = fields_of(master.get(NEW).text) | rows("effects", change("move", amount="two") | {"DELETE": "on"})

    assert "notice" not in master.post(reverse("stratagems:preview"), typed).text


def test_a_copy_of_a_long_name_still_fits(master):
    write(master, name="x" * 60)

    master.post(reverse("stratagems:copy_card", args=[Card.objects.get().pk]))

    assert Card.objects.latest("pk").to_engine().name == "x" * 56 + " (2)"
