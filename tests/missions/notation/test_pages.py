from html import unescape

import pytest
from django.urls import reverse, reverse_lazy

from accounts.services import create_account, create_guest
from missions.models import EnemyProfile
from tests.missions.catalogue.export import entry, loaded
from tests.missions.notation.routes import COPIED, TYPED
from tests.missions.notation.test_reading import sheet_of
from tests.missions.notation.texts import BRUTE, GUARDS, SEVEN, SEVEN_NAMES, example_in
from tests.stratagems.library import check_owner_only, fields_of, submit

pytestmark = pytest.mark.rule("ABIL-10")

BOX = reverse_lazy("missions:type_enemies")
ARMY_LIST = "Tide Warden (80 Points)\n • 1x Eel staff\nHarbour Guard (65 points)"


def names():
    return list(EnemyProfile.objects.order_by("pk").values_list("name", flat=True))


def library(owner):
    return [profile.to_engine("") for profile in EnemyProfile.objects.filter(owner=owner).order_by("name")]


def send(master, text):
    return master.post(BOX, {"lines": text}, follow=True)


@pytest.mark.parametrize("name", TYPED)
def test_only_a_master_types(client, owner, name):
    check_owner_only(client, owner, name, [])


@pytest.mark.parametrize("name", COPIED)
def test_only_the_owner_is_given_the_text(client, owner, things, name):
    url = reverse(name, args=COPIED[name](things))
    assert client.get(url).url.startswith(reverse("accounts:sign_in"))
    for user in (create_guest("Gino"), create_account("Other", "a long password"), owner):
        client.force_login(user)
        assert (things.profile.name in unescape(client.get(url).text)) == (user == owner)


def test_seven_enemies_are_saved_once(master):
    assert "7 sheets are saved" in send(master, SEVEN).text
    assert "7 sheets were already there" in send(master, SEVEN).text
    assert names() == SEVEN_NAMES
    assert EnemyProfile.objects.get(name="Guardie del porto").to_engine("offer") == sheet_of(GUARDS)


def test_the_preview_saves_nothing_and_tells_of_a_namesake(master):
    send(master, BRUTE)
    text = BRUTE.replace("🩸4", "🩸9") + "\n<b>Lama</b> 💥1\n<i>ciao</i>"
    page = master.post(f"{BOX}?preview", {"lines": text}).text
    assert all(told in page for told in ("saved as “Bruto (2)”", "1 ready", "Line 3", "&lt;i&gt;ciao"))
    assert "<b>" not in page
    assert names() == ["Bruto"]


@pytest.mark.parametrize(
    ("line", "works"),
    [
        ("rigenerazione", True),
        ("\n• Hard to hit", True),
        ("Abilità: Combatte per primo", True),
        ("Ability: «Regeneration»", False),
        ("Regeneration: only in water.", False),
    ],
)
def test_a_ready_made_ability_is_given_by_its_name_alone(master, line, works):
    text = f"{BRUTE}\n{line}"
    assert ("the app applies it" in master.post(f"{BOX}?preview", {"lines": text}).text) == works
    send(master, text)
    assert any(ability.effects for ability in EnemyProfile.objects.get().abilities) == works


@pytest.mark.parametrize(
    ("phrases", "keywords", "abilities"),
    [
        ("Mostro, rigenerazione", ["Mostro"], ["Rigenerazione"]),
        ("Hard to hit, Fights first", [], ["Hard to hit", "Fights first"]),
        ("«Regeneration»", ["Regeneration"], []),
    ],
)
def test_a_ready_made_ability_among_the_keywords_is_an_ability(master, phrases, keywords, abilities):
    send(master, f"{BRUTE} {phrases}")
    sheet = EnemyProfile.objects.get().to_engine("brute")
    assert list(sheet.keywords) == keywords
    assert [ability.name for ability in sheet.abilities if ability.effects] == abilities


def test_an_incomplete_sheet_stays_in_the_box(master):
    bear = 'Orso 8" 6/6 🩸8 🗡️3+\nZampe A4 💥2'
    page = send(master, f"{GUARDS}\nci vediamo\n\n{bear}").text
    assert "1 line could not be read, and was left out: “ci vediamo”" in page
    assert (names(), fields_of(page)["lines"].splitlines()) == (["Guardie del porto"], bear.splitlines())


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "Type a sheet first"),
        ("Orso 3/4", "no sheet is complete"),
        (f"{BRUTE}\0", "Null characters"),
        (ARMY_LIST, "looks like an army list"),
        (f"{BRUTE}\n" * 51, "more than 50 sheets"),
    ],
    ids=["blank", "incomplete", "NUL", "army list", "too many"],
)
def test_a_text_with_nothing_to_save_is_given_back(master, text, told):
    page = send(master, text).text
    assert told in page
    assert (names(), fields_of(page).get("lines", "").splitlines()) == ([], text.splitlines())


def test_an_army_list_opens_the_catalogue_on_its_units(master, owner):
    loaded(owner)
    assert entry("Harbour Guard") in [row.entry for row in send(master, ARMY_LIST).context["finder"].rows]


def test_a_keyword_that_matches_nobody_is_told(master):
    assert "“draghi”, so it matches nobody" in send(master, f"{BRUTE}\nLancia 💥1, anti-draghi 3+").text


def test_enemies_typed_for_a_mission_join_it(master):
    errand = submit(master, reverse("missions:new"), {"then": "profile"}).url
    back = submit(master, errand, {"lines": f"{GUARDS}\n{BRUTE}"}).url
    fields = fields_of(master.get(back).text)
    chosen = [int(fields[f"waves-{n}-profile"]) for n in range(2)]
    assert {EnemyProfile.objects.get(pk=pk).name for pk in chosen} == {"Guardie del porto", "Bruto"}


def test_a_copied_library_makes_the_same_one_for_another_master(master, owner):
    send(master, SEVEN)
    text = fields_of(master.get(reverse("missions:library_lines")).text)[None]
    master.force_login(other := create_account("Other", "a long password"))
    send(master, text)
    assert len(library(other)) == 7
    assert library(other) == library(owner)


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_example_can_be_typed_as_it_is_shown(master, language):
    page = master.get(BOX, headers={"Accept-Language": language}).text
    assert sheet_of(example_in(page)).models == 5
