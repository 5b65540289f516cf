from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.party import services
from characters.models import Character
from common.refusals import Refused

SHEET = {
    "name": "Dell'Ombra <b>",
    "class_id": "tank",
    "revision": 0,
    "move": '6"',
    "strength": "4",
    "toughness": "4",
    "wounds": "6",
    "melee_skill": "3+",
    "ballistic_skill": "3",
    "armour": "4+",
    "weapons-TOTAL_FORMS": 1,
    "weapons-INITIAL_FORMS": 0,
    "weapons-0-name": "Spingarda",
    "weapons-0-range": "12",
    "weapons-0-damage": "d6 + 1",
}


def save(world, *where, **changes):
    return world.client(world.master).post(world.url(*where), SHEET | changes)


@pytest.mark.rule("SHEET-5")
def test_a_seventh_character_is_refused_at_the_field_until_one_retires(world):
    page = save(world, "new_character")
    assert "6" in page.context["editor"].form.errors["name"][0]
    assert ('value="d6 + 1"' in page.text, Character.objects.count()) == (True, 6)
    services.retire(world.slot(6))
    assert save(world, "new_character").status_code == 302
    with pytest.raises(Refused):
        services.recall(world.slot(6))
    world.start()
    party = {unit.key: unit.class_ for unit in world.state.party}
    assert (len(party), party["pg1"], party["pg7"]) == (6, "tank", "tank")


def test_a_form_sent_twice_makes_one_character(world):
    for number in (5, 6):
        services.retire(world.slot(number))
    assert [save(world, "new_character").status_code for _ in range(2)] == [302, 200]
    assert Character.objects.count() == 7


def test_an_invalid_sheet_writes_nothing(world):
    services.retire(world.slot(6))
    page = save(world, "new_character", melee_skill="9+", wounds="0")
    assert (set(page.context["editor"].form.errors), Character.objects.count()) == (
        {"melee_skill", "wounds"},
        6,
    )


def test_a_stale_form_does_not_overwrite_a_newer_sheet(world):
    assert save(world, "edit_character", 1, wounds="9").status_code == 302
    assert save(world, "edit_character", 1, wounds="2").status_code == 200
    assert world.slot(1).character.wounds == 9


def test_a_sheet_holds_still_while_awards_are_pending(world):
    world.paper(crates=[1])
    assert "Confirm the end of the stage" in save(world, "edit_character", 1).text
    assert world.slot(1).character.name != SHEET["name"]


def test_nobody_retires_out_of_a_battle(world):
    world.start()
    with pytest.raises(Refused):
        services.retire(world.slot(1))


def test_a_portrait_reaches_the_pages_the_battle_and_the_shared_screen(world):
    Image.new("RGB", (40, 40), "red").save(png := BytesIO(), "PNG")
    save(world, "edit_character", 1, portrait=SimpleUploadedFile("me.png", png.getvalue()))
    phone, url = world.client(world.anna), world.url("portrait", 1)
    assert Image.open(BytesIO(phone.get(url).content)).format == "JPEG"
    assert url in phone.get(world.url("campaign")).text
    screen = f"/screen/{world.campaign.screen}/"
    assert f"{screen}portrait/1/" in world.client(None).get(screen).text
    assert url in phone.get(world.start().get_absolute_url()).text
