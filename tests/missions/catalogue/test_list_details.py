"""A datasheet's form opens on what the pasted list says."""

import re
from html import unescape

import pytest
from django.urls import reverse_lazy

from missions.catalogue.services import load_catalogue
from missions.models import EnemyProfile
from tests.campaign.world import build
from tests.missions.catalogue.export import entry, export
from tests.stratagems.library import fields_of, submit

CATALOGUE = reverse_lazy("missions:catalogue")
# Its leader differs only in name, so the form has one kind.
ROWERS = {
    "Datasheets": ["7|Oar Bench|HG||<b>Every model is equipped with:</b> sling; oar."],
    "Datasheets_models": ['7|1|Oar Bench|6"|3|5+|-||1|7+|1'],
    "Datasheets_unit_composition": ["7|1|1 Coxswain", "7|2|4-9 Rowers"],
    "Datasheets_wargear": [
        "7|1|1||Sling||12|Ranged|1|4|3|0|1",
        "7|2|1||Oar||Melee|Melee|1|4|3|0|1",
        "7|3|1||Hook and line||Melee|Melee|1|4|3|0|1",
    ],
}
BOSUN = "1 Bosun: 1 Flare pistol, 1 Boat hook"
NINE = [BOSUN, "9 Harbour Guards: 8 Carbine, 1 Rocket tube, 9 Boat hook"]
NESTED = """Harbour Guard (130 Points)
  • 1x Bosun
     ◦ 1x Boat hook
     ◦ 1x Flare pistol
  • 9x Guard
     ◦ 9x Boat hook
     ◦ 8x Carbine
     ◦ 1x Rocket tube"""


@pytest.fixture(autouse=True)
def _catalogue(owner):
    load_catalogue(owner, list(export(**ROWERS).values()))


def links(master, text, catalogue=CATALOGUE):
    page = master.post(catalogue, {"army_list": text}, follow=True).text
    return list(map(unescape, re.findall(r'<a class="panel" href="(.+?)"', page)))


def opened(master, text):
    """What is sent if nothing is touched, and the list's words that the page names as unused."""
    page = master.get(link := links(master, text)[0]).text
    unused = re.search("but not used:</strong> (.+?)</p>", page)
    models = master.post(link, fields_of(page)).context["picker"].form.unit().models
    kinds = [
        f"{model.count} {model.name}: "
        + ", ".join(
            dict.fromkeys(f"{model.total_of(one)} {one.mode_of or one.name}" for one in model.weapons)
        )
        for model in models
    ]
    return kinds, unescape(unused[1]).split(" · ") if unused else []


@pytest.mark.parametrize(
    "text",
    [
        NESTED,
        "\ufeff" + NESTED.replace("• ", "•\u2060 \u2060").replace("  ", "\xa0\xa0"),
        re.sub(r"\n +", "\r\n\r\n", NESTED) + "\n\nOTHER DATASHEETS\n\nExported with version 1",
        re.sub(r"\n +[•◦] ", "\n", NESTED),
        "Harbour Guard (130 points)\n  • 1x Bosun\n    • 1x Boat hook\n      1x Flare pistol\n"
        "  • 9x Harbour Guard\n    • 9x Boat hook\n      8x Carbine\n      1x Rocket tube",
        "10x Harbour Guard (130 pts)\n• 1x Bosun: Boat hook, Flare pistol\n• 9x Guard\n"
        "    8 with Boat hook, Carbine\n    1 with Boat hook, Rocket tube",
        "10x Harbour Guard (130 pts): 8 with Carbine, 1 with Rocket tube",
        "Harbour Guard [130pts]:\n• 1x Bosun: Flare pistol (Boat hook)\n"
        "• 8x Guard w/ Carbine: Boat hook, Carbine\n• 1x Guard w/ Rocket tube and Boat hook",
        "Harbour Guard [130pts]\n. Bosun [10pts]: Boat hook, Flare pistol\n"
        ". 9x Harbour Guard [120pts]: 9x Boat hook, 8x Carbine, 1x Rocket tube [5pts]\n+ Vehicle [90pts] +",
        "Harbour Guard (130 points)\n• 9x Guard\n◦ 8x Carbine\n• 1x Rocket tube",
        "- harbour guards x10 - 130 punti: 8x carbines, 1x rocket tube",
        "Harbour Guard (10 modelli, 130 punti)\n8 con Carbine\n1 con Rocket tube",
    ],
)
def test_each_builders_way_gives_the_same_unit(master, text):
    assert opened(master, text) == (NINE, [])


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Harbour Guard (65 pts)", [BOSUN, "4 Harbour Guards: 4 Carbine, 4 Boat hook"]),
        (
            "7x Harbour Guard [90pts]: Carbine, Boat hook",
            [BOSUN, "6 Harbour Guards: 6 Carbine, 6 Boat hook"],
        ),
        (
            "Harbour Guard (65 pts)\n• 1x Rocket tube",
            [BOSUN, "4 Harbour Guards: 4 Carbine, 1 Rocket tube, 4 Boat hook"],
        ),
        ("10x Net Crew (90 pts)", ["2 Netter: 2 Net gun, 2 Gaff", "8 Deckhands: 8 Carbine, 8 Gaff"]),
        ("4x Net Crew (40 pts)\n• 4x Deckhand", ["4 Deckhands: 4 Carbine, 4 Gaff"]),
        ("Dredger (90 pts): Dredging claw, 2x Repeater", ["1 Dredger: 2 Repeater, 1 Dredging claw"]),
        (
            "Dredger (90 pts)\n• 1x Repeater and dredging claw\n◦ 1x Repeater\n◦ 1x Dredging claw (Aura)",
            ["1 Dredger: 1 Repeater, 1 Dredging claw"],
        ),
        ("Dredger (90 pts)\nSelections: 3x Repeater", ["1 Dredger: 3 Repeater, 1 Dredging claw"]),
        ("Dredger (90 pts): Silt cannon - slug", ["1 Dredger: 1 Silt cannon, 1 Dredging claw"]),
        (
            "Oar Bench (50 pts)\n• 1x Coxswain: Hook and line\n• 6x Rower: Oar, 2x Sling",
            ["7 Rowers: 12 Sling, 6 Oar, 1 Hook and line"],
        ),
        ("Oar Bench (50 pts): 2 with Hook and line, 4 with Oar", ["6 Rowers: 4 Oar, 2 Hook and line"]),
    ],
)
def test_the_list_replaces_only_what_it_speaks_of(master, text, kinds):
    assert opened(master, text) == (kinds, [])


@pytest.mark.parametrize(
    ("text", "kinds", "unused"),
    [
        (
            "Harbour Guard (65 pts)\n• 1x Cook\n◦ 1x Rocket tube\n"
            "• 5x Guard\n◦ 5x Carbines Mk2\n◦ 5x Boat hook",
            [BOSUN, "5 Harbour Guards: 5 Carbine, 5 Boat hook"],
            ["1x Cook", "1x Rocket tube", "5x Carbines Mk2"],
        ),
        (
            "Dredger (99 pts): Warlord, Dredging claw\nEnhancement: <b>Old Salt (+9 pts)",
            ["1 Dredger: 1 Dredging claw"],
            ["Warlord", "Enhancement: <b>Old Salt (+9 pts)"],
        ),
        (
            "7x Net Crew (70 pts)",
            ["1 Netter: 1 Net gun, 1 Gaff", "4 Deckhands: 4 Carbine, 4 Gaff"],
            ["7x Net Crew"],
        ),
        (
            "Dredger (90 pts)\n• 1x Turret\n◦ 2x Repeater",
            ["1 Dredger: 2 Repeater, 1 Dredging claw"],
            ["1x Turret"],
        ),
        ("2x Dredger (180 pts)", ["1 Dredger: 4 Repeater, 1 Silt cannon, 1 Dredging claw"], ["2x Dredger"]),
        ("9x Oar Bench (90 pts)\n• 6x Rower", ["6 Rowers: 6 Sling, 6 Oar"], ["9x Oar Bench"]),
    ],
)
def test_what_is_not_matched_is_named_and_changes_nothing(master, text, kinds, unused):
    assert opened(master, text) == (kinds, unused)


def test_the_page_names_what_only_the_datasheet_gives(master):
    (link,) = links(master, "Harbour Guard (65 pts)\n• 4x Guard: Carbine")
    kept = "Bosun · Flare pistol (Bosun) · Boat hook (Bosun) · Boat hook (Harbour Guards)"
    assert f"kept from the datasheet: {kept}</p>" in master.get(link).text


def test_a_size_past_a_sheets_is_shown_and_refused(master):
    (link,) = links(master, "30x Oar Bench (300 pts)")
    page = submit(master, link).text
    assert (fields_of(page)["size-0"], "errorlist" in page) == ("30", True)


def test_a_datasheet_is_offered_once_for_each_different_unit(master):
    text = "5x Oar Bench (50 pts)\n10x Oar Bench (99 pts)\n5x Oar Bench (50 pts)"
    marks = []
    for link in reversed(links(master, text)):
        back = master.post(link, fields_of(submit(master, link).text), follow=True)
        marks.append(re.findall(r"(\d+) points.*Already imported", back.text))
    assert marks == [["99"], ["50", "99"]]
    assert sorted(EnemyProfile.objects.values_list("unit_size", flat=True)) == [5, 10]


def test_a_character_opens_with_one_models_share():
    world = build("Sergio", open_stage=False)
    load_catalogue(world.master.user, list(export(**ROWERS).values()))
    client = world.client(world.master)
    (link,) = links(client, "Oar Bench (50 pts)\n• 5x Rower: Hook and line, 2x Sling", world.url("catalogue"))
    fields = fields_of(client.get(link).text)
    set_ = {name: fields[name] for name in fields if fields[name] and name.startswith(("has", "total"))}
    assert set_ == {"has-0-0": ["on"], "total-0-0": "2", "has-0-2": ["on"]}


def test_choosing_again_keeps_what_was_changed(master):
    (link,) = links(master, "10x Oar Bench (99 pts)\n• 1x Drum")
    again = submit(master, link, {"size-0": 8}).context["picker"].again_at
    page = master.get(link.partition("?")[0] + again).text
    assert (fields_of(page)["size-0"], "1x Drum" in page) == ("8", True)


def test_the_address_of_an_earlier_list_sets_nothing_and_says_so(master):
    address = master.post(CATALOGUE, {"army_list": "10x Oar Bench (99 pts)"}).url
    (old,), (new,) = links(master, "10x Oar Bench (99 pts)"), links(master, "7x Oar Bench (70 pts)")
    other = new.replace(f"/{entry('Oar Bench').pk}/", f"/{entry('Dredger').pk}/")
    assert all("no longer kept" in master.get(each).text for each in (address, old, other))
    assert [fields_of(master.get(each).text)["size-0"] for each in (old, new)] == ["5", "7"]
