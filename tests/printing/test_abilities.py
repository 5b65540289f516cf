import pytest
from django.urls import reverse

from characters.models import Character
from common.owned import TEXT_LENGTH
from engine.data.abilities import MOST_ABILITIES, Ability
from missions.models import EnemyProfile
from tests.characters.gifted import BOLT_IN_WORDS, TEXT, field_squad, make_psyker
from tests.printing.reading import fetch


def test_a_sheet_has_its_class_and_abilities_once_with_their_text_as_typed(world):
    sheet = fetch(make_psyker(world).client(world.anna), world.url("print_sheet", 1))
    said = (
        f"Seer. Mindfire: {BOLT_IN_WORDS}",
        TEXT,
        "Tunneller. Sets up anywhere.",
        "Infantry · psyker",
        "2×",
    )
    assert [words for words in said if sheet.count(words) != 1] == []
    assert len(sheet.pages) == 1


def test_an_enemys_card_and_the_masters_briefing_have_them(world):
    field_squad(world)
    for name in ("print_enemies", "print_masters_briefing"):
        printed = fetch(world.client(world.master), world.url(name, world.planned(1).pk))
        said = (f"Mindfire. {BOLT_IN_WORDS}", TEXT, "1× Piercer", "Mode of Rocket tube", "Fires everything")
        assert [words for words in said if words not in printed] == []


@pytest.mark.parametrize("model", [Character, EnemyProfile])
def test_the_longest_abilities_stay_on_the_paper(world, model):
    story = ("Una lunga storia. " * TEXT_LENGTH)[: TEXT_LENGTH - 10]
    sheet = model.objects.first()
    sheet.abilities = [Ability(f"Dono {n}", f"{story} Fine {n}.") for n in range(MOST_ABILITIES)]
    sheet.save()
    url = world.url("print_sheet", 1) if model is Character else reverse("missions:print_enemies")

    printed = fetch(world.client(world.master), url)

    assert all(f"Fine {n}." in printed for n in range(MOST_ABILITIES))
    assert all(0 < y < 297 for n in range(len(printed.pages)) for _text, _x, y, _size in printed.runs(n))
