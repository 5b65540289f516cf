import pytest

from characters.models import Award, Character, Kind
from tests.printing.extremes import make_veteran
from tests.printing.reading import fetch, squeezed


@pytest.mark.slow
def test_six_veterans_have_a_legible_page_each(world):
    for character in Character.objects.all():
        make_veteran(character)
    party = fetch(world.client(world.anna), world.url("print_party"), accept_language="it")
    assert len(party.pages) == 6
    for n, character in enumerate(Character.objects.all()):
        for words in (character.name, *map(str, character.weapons.all()), "Fine."):
            assert squeezed(words) in party.pages[n]
        assert len(party.reader.pages[n].images) == 1
        assert all(15 < x < 195 and 14 < y < 292 and size > 5 for _text, x, y, size in party.runs(n))


def test_a_sheet_shows_what_was_earned_and_the_base_of_what_it_changed(world):
    character = world.slot(1).character
    url = world.url("print_sheet", 1)
    assert f'base {character.move}"' not in fetch(world.client(world.anna), url)
    Award.objects.create(character=character, kind=Kind.SCAR, rule="crippled")
    sheet = fetch(world.client(world.anna), url)
    assert f'{character.move - 1}" base {character.move}"' in sheet
    assert 'Crippling injury. −1" to move.' in sheet


def test_a_sheet_too_full_to_read_runs_on_to_another_page(world):
    character = world.slot(1).character
    for n in range(40):
        text = f"{'Una lunga storia. ' * 20} Fine {n}."
        Award.objects.create(character=character, kind=Kind.SCAR, rule="effects", label=f"S{n}", text=text)
    sheet = fetch(world.client(world.anna), world.url("print_sheet", 1))
    assert len(sheet.pages) > 1
    assert all(f"Fine {n}." in sheet for n in range(40))


def test_shock_begins_below_half_and_never_for_a_medic(world):
    characters, url = Character.objects.filter(pk=world.slot(1).character_id), world.url("print_sheet", 1)
    characters.update(wounds=6)
    assert "Shocked with 2 or fewer left" in fetch(world.client(world.anna), url)
    characters.update(class_id="medic")
    assert "Shocked with" not in fetch(world.client(world.anna), url)


def test_a_blank_sheet_follows_the_house_rules(world):
    player, url = world.client(world.anna), world.url("print_blank")
    assert "for the whole squad" in fetch(player, url)
    world.set_rules(tactic_uses="character")
    sheet = fetch(player, url)
    assert len(sheet.pages) == 1
    assert "Covering fire" in sheet
    assert "for the whole squad" not in sheet
