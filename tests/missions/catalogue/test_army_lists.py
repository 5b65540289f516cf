import re
from html import unescape

import pytest
from django.urls import reverse_lazy

from accounts.services import create_account
from missions.catalogue.army_lists import match_army_list
from tests.missions.catalogue.export import entry, loaded
from tests.stratagems.library import fields_of, submit

CATALOGUE = reverse_lazy("missions:catalogue")
LISTS = [
    "CHARACTERS\n\nTide Warden (80 Points)\n  • 1x Eel staff\n\nHarbour Guard (65 points)\n  • 1x Bosun\n"
    "     ◦ 1x Boat hook\nHarbour Guard (65 points)\nKraken (1,000 Points)",
    "+ TOTAL ARMY POINTS: 245pts\nChar1: 1x Tide Warden (80 pts): Eel staff\n5x Harbour Guard (65 pts)\n"
    "Enhancement: Old Salt (+10 pts)\n1x Kraken (100 pts)",
    "++ Army Roster [245pts] ++\n+ Character [80pts] +\nTide Warden [80pts]: Eel staff\r\n"
    "Harbour Guard [Legends] [4 PL, 65pts]\n. 4x Guard: Carbine\nKraken [100pts]",
    "- tide warden - 80 punti\n- HARBOUR GUARDS x5 - 65 punti\n- Kraken: 100 punti",
    "Tide Warden - 80\nHarbour Guard (65)\nKraken - 100",
    "Low Tide (245 points)\nSmall Affray (500 points)\n"
    "Tide Warden (80 points)\nKraken - 100\nHarbour Guard - 65",
]


@pytest.mark.parametrize("text", LISTS)
def test_a_list_is_matched_within_its_faction(owner, text):
    loaded(owner)
    found, unknown = match_army_list(owner, text)
    assert list(dict.fromkeys(match.entry for match in found)) == [
        entry("Tide Warden"),
        entry("Harbour Guard"),
    ]
    assert unknown == ["Kraken"]


def test_a_name_of_two_factions_gives_both_unless_the_list_names_one(owner):
    loaded(owner)
    assert len(match_army_list(owner, "Tide Warden (80 pts)").found) == 2
    (match,) = match_army_list(owner, "Reed Folk\nTide Warden (80 pts)").found
    assert match.entry == entry("Tide Warden", "Reed Folk")


@pytest.mark.parametrize(
    "text", ["", "Dredger", "Dredger - 90", 'Dredger (90 pts)  8" 8/9 🩸12 🗡️4+ 🎯4+ 🛡️3+\nRepeater 18" A2']
)
def test_other_text_is_no_list(owner, text):
    assert match_army_list(owner, text) is None


def test_nobody_matches_in_the_catalogue_of_another(owner):
    loaded(create_account("Other", "a long password"))
    assert match_army_list(owner, "Dredger (90 pts)") == ([], ["Dredger"])


def test_with_no_catalogue_the_page_says_that_a_list_has_no_values(master):
    assert "names and points but no values" in master.post(CATALOGUE, {"army_list": LISTS[0]}).text
    assert "No line here has a unit’s name" in master.post(CATALOGUE, {"army_list": "Hello"}).text


def test_the_list_is_there_again_after_each_unit(master, owner):
    loaded(owner)
    address = master.post(CATALOGUE, {"army_list": LISTS[0]}).url
    page = master.get(address)
    assert "Not in your catalogue: Kraken." in page.text
    assert "Dredger" not in page.text
    link = unescape(re.search(r'<a class="panel" href="(.+?)"', page.text)[1])
    assert master.post(link, fields_of(submit(master, link).text)).url == address


def test_a_costly_first_unit_is_no_title(owner):
    loaded(owner)
    assert match_army_list(owner, "Kraken (400 pts)\nDredger (90 pts)").unknown == ["Kraken"]


def test_the_list_marks_what_is_already_imported(master, owner):
    loaded(owner)
    address = master.post(CATALOGUE, {"army_list": LISTS[1]}).url
    link = unescape(re.findall(r'<a class="panel" href="(.+?)"', master.get(address).text)[1])
    master.post(link, fields_of(submit(master, link).text))
    assert re.findall("<strong>(.+?)</strong>.*Already imported", master.get(address).text) == [
        "Harbour Guard"
    ]
