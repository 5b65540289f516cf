import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse, reverse_lazy

from accounts.services import create_account, create_guest
from benchmarks.long_work.files import spreadsheet
from missions.forms.profiles import ProfileEditor
from missions.importing.fitting import Fitter
from missions.importing.offers import MOST_OFFERS, preview
from missions.importing.services import import_profiles
from missions.models import EnemyProfile
from tests.missions.importing.files import (
    SHEET,
    as_xml,
    blade,
    body,
    gear,
    guards,
    gun,
    read,
    roster,
    selection,
)
from tests.missions.importing.routes import OWNER_ONLY
from tests.stratagems.library import check_owner_only, fields_of
from tests.support.waiting import at_once

IMPORT, PROFILES = reverse_lazy("missions:import_units"), reverse_lazy("missions:profiles")


def upload(client, data):
    return client.post(IMPORT, {"file": SimpleUploadedFile("list", data)})


def take_all(client, data):
    return client.post(IMPORT, fields_of(upload(client, data).text), follow=True)


def library():
    return list(EnemyProfile.objects.order_by("pk").values_list("name", "unit_size"))


@pytest.mark.parametrize("name", OWNER_ONLY)
def test_only_masters_get_in(client, owner, name):
    check_owner_only(client, owner, name, [])


def test_anybody_signed_in_can_have_the_template(client, owner):
    url = reverse("missions:units_template", args=["xlsx"])
    assert client.get(url).status_code == 302
    for user in (owner, create_guest("Gino")):
        client.force_login(user)
        assert len(read(client.get(url).content).units) == 2
    assert client.get(reverse("missions:units_template", args=["doc"])).status_code == 404


def test_the_preview_splits_a_mixed_unit_lists_losses_and_saves_only_what_is_ticked(master):
    page = upload(master, as_xml(roster(guards(), guards()))).text
    for words in ("2 kinds of model", "Disciplina", "same as a unit above"):
        assert words in page
    assert not library()
    master.post(IMPORT, fields_of(page) | {"take-1": []})
    assert library() == [("Guardia", 4)]
    sheet = EnemyProfile.objects.get().to_engine("")
    assert (sheet.weapons[0].rules[0].rule, sheet.abilities[0].text) == ("rapid_fire", "Non arretrano.")


def test_importing_again_adds_only_what_has_changed(master):
    take_all(master, SHEET.encode())
    assert "2 sheets were already there" in take_all(master, SHEET.encode()).text
    for _ in range(2):
        take_all(master, SHEET.replace("D3", "D6").encode())
    assert [name for name, _size in library()] == ["Taddeo D’Alò", "Orco", "Orco (2)"]


def test_a_double_click_imports_once(transactional_db):
    owner = create_account("Marta", "a long password")
    offers = preview(read(SHEET), Fitter.enemy).offers
    at_once(*[lambda: import_profiles(owner, offers)] * 2)
    assert len(library()) == 2


def test_whatever_is_imported_is_valid_in_the_editor(master):
    guns = (gear(30, gun(f"Canna {n}", Range='999"', A="20D6", S="*", AP="-9", BS="1+")) for n in range(9))
    giant = selection("model", "<b>" * 30, 30, body(M="-", W="120", T=""), *guns, gear(30, blade()))
    page = upload(master, as_xml(roster(giant))).text
    assert "The file has “120”. From 1 to 99." in page
    assert "for lack of room: Canna 8, Canna 7" in page
    master.post(IMPORT, {name: "4" if "cell" in name else value for name, value in fields_of(page).items()})
    profile = EnemyProfile.objects.get()
    assert profile.weapons.last().name == "Daga"
    form = fields_of(master.get(reverse("missions:edit_profile", args=[profile.pk])).text)
    assert ProfileEditor(form, profile).is_valid()


def test_a_sheet_with_an_empty_cell_waits_in_the_preview_while_the_others_are_saved(master):
    waiting = take_all(master, SHEET.replace(",30,", ",<b>6-36,").encode()).text
    assert library() == [("Orco", 1)]
    for words in ("1 sheet is imported", "filled in: Taddeo D’Alò", "The file has “&lt;b&gt;6-36”"):
        assert words in waiting
    assert "Orco" not in waiting
    form = fields_of(waiting)
    assert "Fill this in" in master.post(IMPORT, form).text
    assert "“999” does not fit here" in master.post(IMPORT, form | {"cell-0-0": "999"}).text
    assert library() == [("Orco", 1)]
    assert master.post(IMPORT, form | {"cell-0-0": "90 cm"}).status_code == 302
    assert EnemyProfile.objects.get(name="Taddeo D’Alò").weapons.first().range == 36


def test_a_sheet_that_is_not_ticked_need_not_be_filled_in(master):
    form = fields_of(upload(master, SHEET.replace(",30,", ",*,").encode()).text)
    assert master.post(IMPORT, form | {"take-0": [], "cell-0-0": "boh"}).status_code == 302
    assert library() == [("Orco", 1)]


def test_an_absurd_number_of_models_is_asked_about(master):
    page = upload(master, as_xml(roster(selection("model", "Orda", 10**30, body()))))
    assert f"The file has “{10**30}”. From 1 to 20." in page.text


def test_a_long_preview_asks_for_cells_too(master):
    form = fields_of(upload(master, spreadsheet("Guard", 40).replace(b"Guard 7,6", b"Guard 7,*")).text)
    master.post(IMPORT, form | {"cell-7-0": "9"})
    assert (len(library()), EnemyProfile.objects.get(name="Guard 7").move) == (40, 9)


def test_notes_on_numbers_stay_in_view_and_many_others_fold_shut(master):
    guns = (gear(1, gun(f"Canna {n}", Range="60 cm", Keywords="Rumorosa")) for n in range(5))
    page = upload(master, as_xml(roster(selection("model", "Eroe", 1, body(), *guns)))).text
    in_view, folded = page.split('<details class="fold losses">')
    assert (in_view.count("is read as 24 inches"), folded.count("Kept as a note")) == (5, 5)


def test_mistakes_are_shown_and_import_nothing(master):
    assert "damaged" in upload(master, b"<roster").text
    form = fields_of(upload(master, SHEET.encode()).text)
    assert "Tick at least one" in master.post(IMPORT, {"preview": form["preview"]}).text
    assert "no longer valid" in master.post(IMPORT, form | {"preview": form["preview"][1:]}).text
    assert not library()


@pytest.mark.parametrize(
    ("query", "names"),
    [("", 2), ("D'ALO", 1), ("dalo taddeo", 1), ("CLÀVA", 1), ("orco stiletto", 0), ("%", 0), ("\0", 0)],
)
def test_search_ignores_case_accents_and_punctuation(master, query, names):
    take_all(master, SHEET.encode())
    assert len(master.get(PROFILES, {"q": query}).context["found"]) == names


def test_the_list_is_the_masters_own(master):
    take_all(master, SHEET.encode())
    master.force_login(create_account("Other", "a long password"))
    assert "Orco" not in master.get(PROFILES).text


@pytest.mark.slow
def test_the_largest_preview_and_the_library_that_it_fills_are_small_pages(master):
    url = reverse("missions:import_units")
    shown = master.post(url, {"file": SimpleUploadedFile("army.csv", spreadsheet("Guard", MOST_OFFERS))})
    assert "Guard 449" in shown.text
    assert "Rifle 449" in shown.text
    master.post(url, fields_of(shown.text))

    pages = [master.get(PROFILES, {"page": number}) for number in (1, 2, 19)]
    assert [len(page.context["found"]) for page in pages] == [24, 24, 18]
    assert all(len(page.content) < 200_000 for page in (shown, *pages))
    assert 'href="?q=guard&amp;page=2"' in master.get(PROFILES, {"q": "guard"}).text


def test_a_cell_that_does_not_fit_holds_back_only_its_own_sheet(master):
    form = fields_of(upload(master, SHEET.replace(",30,", ",6-36,").encode()).text)
    page = master.post(IMPORT, form | {"cell-0-0": "999"}).text
    assert library() == [("Orco", 1)]
    assert "“999” does not fit here" in page


def squad(name, wounds):
    leader = selection("model", "Capo", 1, body(W=wounds), gear(1, blade()))
    return selection(
        "unit", name, 1, body(), selection("model", f"Uno dei {name}", 4, gear(4, blade())), leader
    )


def leaders():
    return [name for name, size in library() if size == 1]


def test_namesakes_are_told_apart_by_their_units(master):
    take_all(master, as_xml(roster(squad("Rossi", "2"), squad("Verdi", "3"))))
    assert leaders() == ["Capo (Rossi)", "Capo (Verdi)"]


def test_and_so_are_those_imported_one_after_the_other(master):
    for name, wounds in (("Rossi", "2"), ("Verdi", "3"), ("Verdi", "3")):
        take_all(master, as_xml(roster(squad(name, wounds))))
    assert leaders() == ["Capo", "Capo (Verdi)"]


def test_a_weapon_that_always_hits_shows_no_roll(master):
    plain, torrent = (
        upload(master, SHEET.replace("heavy", word).encode()).text for word in ("heavy", "torrent")
    )
    assert plain.count("Ballistic skill") > torrent.count("Ballistic skill")
