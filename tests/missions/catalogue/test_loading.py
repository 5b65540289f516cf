import pytest
from django.db import OperationalError, connection
from django.urls import reverse, reverse_lazy

from accounts.deletion import delete_account
from accounts.services import create_account
from benchmarks.catalogue import invented_export
from missions.catalogue.models import Catalogue, CatalogueEntry
from missions.catalogue.search import entries_of
from missions.catalogue.services import load_catalogue
from tests.missions.catalogue.export import TABLES, entry, export, loaded, uploads, zipped
from tests.missions.catalogue.routes import FOR_ANY_MASTER
from tests.stratagems.library import check_owner_only

LOAD, IMPORT = reverse_lazy("missions:load_catalogue"), reverse_lazy("missions:import_units")
WARGEAR = "Datasheets_wargear.csv"


def stored():
    return list(Catalogue.objects.values()), list(CatalogueEntry.objects.values())


@pytest.mark.parametrize("name", FOR_ANY_MASTER)
def test_only_masters_get_in(client, owner, name):
    check_owner_only(client, owner, name, [])


def test_a_datasheet_is_its_owners_alone(client, owner):
    loaded(owner)
    check_owner_only(client, owner, "missions:datasheet", [entry("Dredger").pk])
    assert client.get(reverse("missions:datasheet", args=[10**30])).status_code == 404
    client.force_login(other := create_account("Third", "a long password"))
    load_catalogue(other, invented_export(1))
    for query in ({"q": "dred"}, {"unit": entry("Dredger").pk}):
        assert "Dredger" not in client.get(reverse("missions:catalogue"), query).text


@pytest.mark.parametrize("files", [export(), {"export.zip": zipped(export())}], ids=["files", "zip"])
def test_the_export_replaces_the_catalogue(master, owner, files):
    load_catalogue(owner, invented_export(3))
    page = master.post(LOAD, {"export": uploads(files)}, follow=True).text
    assert "Your catalogue has 6 datasheets." in page
    assert "Dredger" in page
    assert (Catalogue.objects.get().owner, CatalogueEntry.objects.count()) == (owner, 6)


def test_the_import_page_loads_a_zip_of_the_export(master, owner):
    answer = master.post(IMPORT, {"file": uploads({"export.zip": zipped(export())})})
    assert (answer.url, entries_of(owner).count()) == (reverse("missions:catalogue"), 6)


@pytest.mark.parametrize(("url", "field"), [(LOAD, "export"), (IMPORT, "file")])
def test_one_file_alone_is_refused_naming_the_others(master, owner, url, field):
    loaded(owner)
    before = stored()
    page = master.post(url, {field: uploads({WARGEAR: export()[WARGEAR]})}).text
    assert f"Missing: {', '.join(name for name in TABLES if name != WARGEAR)}." in page
    assert stored() == before


def test_the_import_page_says_that_an_army_list_has_no_values(master):
    page = master.post(IMPORT, {"file": uploads({"list.txt": b"Dredger (90 pts)\n  4x Repeater"})}).text
    assert "names and points but no values" in page


def test_the_old_catalogue_is_in_use_until_the_new_one_is_whole(owner):
    loaded(owner)
    before, seen = stored(), []

    def failing(execute, sql, parameters, many, context):
        if many:
            seen.append(entries_of(owner).count())
            if len(seen) == 3:
                raise OperationalError("disk I/O error")
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(failing), pytest.raises(OperationalError):
        load_catalogue(owner, invented_export(450))
    assert (seen, stored()) == ([6, 6, 6], before)


def test_a_catalogue_is_deleted_by_its_owner_or_with_the_account(master, owner):
    other = create_account("Other", "a long password")
    for user in (owner, other):
        loaded(user)
    master.post(reverse("missions:delete_catalogue"))
    assert (Catalogue.objects.get().owner, CatalogueEntry.objects.count()) == (other, 6)
    delete_account(other, keeper=owner)
    assert stored() == ([], [])


def test_a_nul_in_a_cell_is_not_stored_in_a_column(owner):
    load_catalogue(
        owner, list(export(Datasheets=["7|Sk\0iff|HG||\0"], Datasheets_keywords=["7|\0||"]).values())
    )
    assert "\0" not in "".join(entries_of(owner).values_list("name", "words", "data").get(name="Skiff"))
