import re
from html import unescape

import pytest
from django.urls import reverse

from campaign.party.services import retire
from engine.data.stats import NO_SAVE
from missions.catalogue.search import entries_of
from missions.catalogue.services import load_catalogue
from missions.models import EnemyProfile
from tests.campaign.world import build
from tests.missions.catalogue.export import entry, export, loaded
from tests.stratagems.library import fields_of, submit


@pytest.fixture(autouse=True)
def _catalogue(owner):
    loaded(owner)


def address(*name):
    return reverse("missions:datasheet", args=[entry(*name).pk])


def take(client, url, changes=(), answers=()):
    """Sends the form and then its preview."""
    return client.post(url, fields_of(submit(client, url, changes).text) | dict(answers))


def sheet(name):
    return EnemyProfile.objects.get(name=name).to_engine("")


def counts(sheet):
    return {weapon.name: weapon.count for weapon in sheet.weapons}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("dre", ["Dredger"]),
        ("NICCOLOS wr", ["Niccolò’s Wreck"]),
        ("warden reed", ["Tide Warden"]),
        ("vehicle", ["Dredger"]),
        ("Veicolo", ["Dredger"]),
        ("carbine", ["Harbour Guard", "Net Crew"]),
        ("harbour", ["Harbour Guard", "Dredger", "Net Crew", "Tide Warden"]),
        ("kraken", []),
    ],
)
def test_a_few_letters_find_a_datasheet(master, query, expected):
    page = master.get(reverse("missions:catalogue"), {"q": query}).text
    assert re.findall(r'<a class="panel".+?<strong>(.+?)<', page) == expected


def test_a_vehicle_comes_with_its_default_weapons(master):
    assert take(master, address("Dredger")).url == reverse("missions:profiles")
    dredger = sheet("Dredger")
    assert counts(dredger) == {
        "Repeater": 4,
        "Silt cannon – spray": 0,
        "Silt cannon – slug": 0,
        "Dredging claw": 0,
    }
    assert [weapon.mode_of for weapon in dredger.weapons] == ["", "Silt cannon", "Silt cannon", ""]
    assert (dredger.fires_everything, dredger.stats.toughness, dredger.stats.strength) == (True, 9, 8)


def test_a_save_with_a_condition_is_only_a_reminder(master):
    take(master, address("Dredger"))
    dredger = sheet("Dredger")
    assert dredger.stats.invulnerable == NO_SAVE
    assert "Against ranged attacks only" in dredger.abilities[0].text


def test_a_squad_takes_a_size_and_a_special_weapon(master):
    take(
        master, address("Harbour Guard"), {"size-1": "9", "total-1-0": "8", "has-1-2": "on", "total-1-2": "1"}
    )
    guards, bosun = sheet("Harbour Guards"), sheet("Bosun")
    assert (guards.models, counts(guards)) == (9, {"Carbine": 8, "Rocket tube": 1, "Boat hook": 0})
    assert (bosun.stats.toughness, counts(bosun)) == (4, {"Flare pistol": 0, "Boat hook": 0})
    assert (guards.keywords, bosun.keywords) == (("Infantry",), ("Infantry", "Officer"))


def test_kinds_that_differ_only_in_weapons_share_a_sheet(master):
    take(master, address("Net Crew"), {"size-0": "2", "size-1": "8"})
    crew = sheet("Net Crew")
    assert (crew.models, counts(crew)) == (10, {"Carbine": 8, "Net gun": 2, "Gaff": 0})


def test_saves_and_abilities_come_in(master):
    take(master, address("Tide Warden"))
    warden = sheet("Tide Warden")
    assert (warden.stats.invulnerable, warden.stats.ignore_wounds) == (4, 5)
    assert {ability.name: ability.text for ability in warden.abilities} == {
        "Invulnerable save 4+": "You cannot re-roll this save.",
        "Pearl Amulet": "The bearer glows.",
        "High Water": "Once a battle: raise the tide; sing & wade.",
        'Waders 6"': "",
    }


@pytest.mark.parametrize(("ticks", "save"), [({}, NO_SAVE), ({"has-0-1": "on"}, 5)])
def test_wargear_gives_its_save_only_if_it_is_ticked(master, ticks, save):
    take(master, address("Tide Warden", "Reed Folk"), ticks)
    assert sheet("Tide Warden").stats.invulnerable == save


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"size-0": "0", "size-1": "0"}, "at least one model"),
        ({"size-1": "21"}, "from 0 to 20"),
        ({"size-1": ""}, "required"),
        ({"total-1-0": "many"}, "from 1 to 40"),
    ],
)
def test_a_bad_number_is_named(master, changes, cause):
    page = submit(master, address("Harbour Guard"), changes).text
    assert cause in page
    assert "preview" not in fields_of(page)


def test_a_value_that_cannot_be_read_is_asked_for(master):
    url = address("Dredger")
    preview = fields_of(submit(master, url, {"has-0-2": "on"}).text)
    [cell] = [name for name in preview if name.startswith("cell-")]
    assert master.post(url, preview | {"take-0": "on"}).status_code == 200
    assert not EnemyProfile.objects.exists()
    master.post(url, preview | {"take-0": "on", cell: "D3"})
    assert {one.name: str(one.damage) for one in sheet("Dredger").weapons}["Anchor launcher"] == "D3"


def test_a_weapon_with_blank_values_borrows_none(master, owner):
    load_catalogue(
        owner, list(export(Datasheets_wargear=["000000002|5|1||Winch||Melee|Melee||-||0|1"]).values())
    )
    preview = fields_of(submit(master, address("Dredger"), {"has-0-4": "on"}).text)
    assert sum(name.startswith("cell-") for name in preview) == 3


def test_a_datasheet_with_no_model_is_given_no_size_or_values(master):
    url = address("Niccolò’s Wreck", "Reed Folk")
    assert fields_of(master.get(url).text)["size-0"] == ""
    assert "has no profile" in take(master, url, {"size-0": "1"}, {"take-0": "on"}).text
    assert not EnemyProfile.objects.exists()


def test_text_stays_text(master, owner):
    weapon = "7|1|1||&lt;img src=x&gt;|<![x <script>a</script>|6|Ranged|1|4|3|0|1"
    files = export(Datasheets=["7|<i>Skiff|HG||&lt;img src=x&gt;"], Datasheets_wargear=[weapon])
    load_catalogue(owner, list(files.values()))
    for page in (master.get(reverse("missions:catalogue")).text, master.get(address("<i>Skiff")).text):
        assert "&lt;i&gt;Skiff" in page
        assert not re.search("<i>Skiff|<img src=x|<script>a", page)


def test_a_datasheet_becomes_a_character(owner):
    world = build("Sergio", open_stage=False)
    client, theirs = world.client(world.master), entry("Dredger").pk
    loaded(world.master.user)
    assert "The party is full" in client.get(world.url("datasheet", entries_of(world.master.user)[0].pk)).text
    retire(world.slot(6))
    assert world.url("catalogue") in client.get(world.url("new_character")).text
    [url] = re.findall(
        r'<a class="panel" href="(.+?)"', client.get(world.url("catalogue"), {"q": "eel"}).text
    )
    assert "size-0" not in fields_of(client.get(url).text)
    assert "Choose a class for Tide Warden" in take(client, url).text
    assert (
        take(client, url, answers={"take-0": "on", "class-0": "tank"}).url
        == world.campaign.get_absolute_url()
    )
    warden = world.slot(7).character.to_engine("")
    assert (warden.name, warden.class_, warden.stats.invulnerable) == ("Tide Warden", "tank", 4)
    assert [weapon.range for weapon in warden.weapons] == [18, 0]
    assert client.get(world.url("datasheet", theirs)).status_code == 404
    client.force_login(owner)
    assert client.get(world.url("datasheet", theirs)).status_code == 404
    assert world.client(world.anna).get(url).status_code == 404


def test_choosing_again_opens_on_what_was_chosen(master):
    url = address("Harbour Guard")
    chosen = fields_of(master.get(url).text) | {"size-1": "9", "has-1-2": ["on"], "total-1-2": "1"}
    del chosen["has-1-0"]
    preview = master.post(f"{url}?next=/here/", chosen).text
    refused = master.post(f"{url}?next=/here/", fields_of(preview) | {"take-0": [], "take-1": []}).text
    for page in (preview, refused):
        again = master.get(url + unescape(re.search(r'href="([^"]+)">Choose again', page)[1])).text
        assert fields_of(again) | {"csrfmiddlewaretoken": ""} == chosen | {"csrfmiddlewaretoken": ""}
        assert 'href="/here/">Cancel' in again
