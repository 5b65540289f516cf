from io import StringIO
from urllib.parse import unquote

import pytest
from django.core.management import call_command

from campaign.history import exports
from characters.models import Character
from common.paper import fonts

NAME = "李小龙"


@pytest.fixture(autouse=True)
def named(world, monkeypatch):
    """On a machine with no fonts of its own."""
    built_in = fonts.fonts()
    monkeypatch.setattr(fonts, "fonts", lambda **_which: built_in)
    Character.objects.filter(pk=world.slot(1).character_id).update(name=f"Bruce {NAME}")


def test_the_page_names_the_words_before_it_gives_the_book(world):
    client, url = world.client(world.anna), world.url("export", "pdf")
    page = client.post(url).text
    assert (f"<bdi>{NAME}</bdi>" in page, "?anyway=1" in page) == (True, True)
    assert client.get(f"{url}?anyway=1").content.startswith(b"%PDF")
    assert NAME in client.post(world.url("export", "markdown")).text


def test_a_book_that_a_worker_wrote_names_them_beside_its_link(world, run_jobs, monkeypatch):
    monkeypatch.setattr(exports, "LARGE_ENTRIES", -1)
    client = world.client(world.anna)
    client.post(world.url("export", "pdf"))
    run_jobs()
    page = client.get(world.url("export_progress", "pdf")).text
    assert (f"<bdi>{NAME}</bdi>" in page, "Download the file" in page) == (True, True)


def test_the_api_gives_the_book_and_names_them_in_a_header(world):
    response = world.client(world.anna).get(f"/api/v1/campaigns/{world.campaign.pk}/export/pdf/")
    assert (response.content[:4], unquote(response["Unprintable-Words"])) == (b"%PDF", NAME)


def test_the_command_writes_the_book_and_warns(world, tmp_path):
    call_command("export", "--format", "pdf", "-o", tmp_path / "book", stderr=(warned := StringIO()))
    assert ((tmp_path / "book").exists(), NAME in warned.getvalue()) == (True, True)
