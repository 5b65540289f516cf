import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.party import services
from characters.models import Character
from characters.starter import templates
from tests.campaign.party.routes import ROUTES
from tests.campaign.routes import ANONYMOUS, ANYBODY, MASTER, PLAYER, STRANGER
from tests.campaign.test_routes import verdict
from tests.campaign.world import build
from tests.missions.importing.files import SHEET
from tests.stratagems.library import fields_of, submit


def make_room(world, *numbers):
    for number in numbers:
        services.retire(world.slot(number))
    return world.client(world.master)


def previewed(world, client):
    file = SimpleUploadedFile("party.csv", SHEET.encode())
    return fields_of(client.post(world.url("import_characters"), {"file": file}).text)


def test_every_url_lets_in_only_those_it_is_for(world):
    stranger = build("Sergio", open_stage=False).master
    people = {MASTER: world.master, PLAYER: world.anna, STRANGER: stranger, ANONYMOUS: None}
    for who in ANYBODY:
        client = world.client(people[who])
        for name, (method, allowed) in ROUTES.items():
            expected = "allowed" if who in allowed else "sign in" if who == ANONYMOUS else 404
            assert verdict(getattr(client, method)(world.url(name))) == expected, (who, name)
    theirs = stranger.campaign.slots.first().character_id
    for query in ({"copy": theirs}, {"copy": 10**30}, {"template": "none"}):
        assert world.client(world.master).get(world.url("new_character"), query).status_code == 404


def test_the_master_starts_from_a_template(world):
    client, template = make_room(world, 6), templates()[3]
    link = f"{world.url('new_character')}?template={template.key}"
    assert link in client.get(world.url("templates")).text
    submit(client, link, {"name": "Ugo"})
    character = world.slot(7).character
    assert (character.name, character.stats()) == ("Ugo", template.build(None)[0].stats())
    assert character.weapons.count() == len(template.weapons)


def test_the_master_finds_a_character_and_copies_it(world):
    client, original = make_room(world, 6), world.slot(1).character
    Character.objects.filter(pk=original.pk).update(name="Mosè Tirò")
    found = client.get(world.url("characters"), {"q": "MOSE tiro"}).context["found"]
    assert [entry[0] for entry in found] == [original]
    submit(client, f"{world.url('new_character')}?copy={original.pk}")
    copy = world.slot(7).character
    assert copy.name == "Mosè Tirò (2)"
    assert copy.to_engine("").weapons == original.to_engine("").weapons != ()


def test_an_import_needs_a_class_and_happens_once(world):
    client = make_room(world, 5, 6)
    form = previewed(world, client) | {"take-1": "on"}
    assert "Choose a class for Orco" in client.post(world.url("import_characters"), form).text
    for _ in range(2):
        assert client.post(world.url("import_characters"), form | {"class-1": "tank"}).status_code == 302
    added = world.campaign.slots.filter(number__gt=6).values_list("character__name", "character__class_id")
    assert list(added) == [("Taddeo D’Alò", "sniper"), ("Orco", "tank")]


@pytest.mark.rule("SHEET-5")
def test_an_import_that_does_not_fit_adds_nobody(world):
    client = make_room(world, 6)
    form = previewed(world, client) | {"take-1": "on", "class-1": "tank"}
    assert "6 characters at most" in client.post(world.url("import_characters"), form).text
    assert Character.objects.count() == 6


def test_an_imported_character_waits_for_its_cells_and_keeps_all_that_a_sheet_holds(world):
    client, url = make_room(world, 5, 6), world.url("import_characters")
    sheet = (
        "Nome,Classe,M,F/C,PF,Mischia,Balistica,Armatura,Arma,Copie,Gittata,Danno,Parole chiave,Poteri\n"
        "Ilde,Tank,5,4/5,6,3+,3+,2+/4++,Pistola,2,*,1,veicolo,Eco: ripete tutto.\n"
        "Nino,Scout,7,3/3,4,4+,4+,no\n"
    )
    shown = client.post(url, {"file": SimpleUploadedFile("party.csv", sheet.encode())})
    waiting = client.post(url, fields_of(shown.text))
    assert [slot.character.name for slot in world.campaign.slots.filter(number__gt=6)] == ["Nino"]
    assert client.post(url, fields_of(waiting.text) | {"cell-0-0": "12"}).status_code == 302
    ilde = Character.objects.get(name="Ilde").to_engine("")
    assert (ilde.stats.invulnerable, ilde.keywords, ilde.abilities[0].name) == (4, ("veicolo",), "Eco")
    assert (ilde.weapons[0].range, ilde.weapons[0].count) == (12, 2)
    assert client.post(url, fields_of(waiting.text) | {"cell-0-0": "12"}).status_code == 302
    assert world.campaign.slots.filter(number__gt=6).count() == 2
