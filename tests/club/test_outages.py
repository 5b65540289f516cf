"""SQLite's own limit on pages gives the error of a full disk, and needs no privilege."""

import sys
from contextlib import contextmanager

import pytest
from django.core.management import call_command
from django.db import ProgrammingError, connection

from accounts.services import create_account
from campaign.models import Campaign
from drappello import cli
from drappello.outages import outage_behind

FULL = "The disk of the computer that runs Drappello is full"


@contextmanager
def full_disk():
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        [most] = cursor.execute("PRAGMA max_page_count").fetchone()
        cursor.execute("PRAGMA max_page_count = 1")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA max_page_count = {most}")
            assert cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.fixture
def master(transactional_db, client, settings):
    settings.LANGUAGE_CODE = "en"
    client.force_login(create_account("Marta", "x"))
    return client


def test_a_page_says_that_the_disk_is_full_and_works_once_there_is_room(master):
    with full_disk():
        answer = master.post("/campaigns/starter/", headers={"Accept": "text/html"})
        assert (answer.status_code, FULL in answer.text) == (507, True)
        assert master.get("/campaigns/").status_code == 200
    assert not Campaign.objects.exists()
    master.post("/campaigns/starter/")
    assert Campaign.objects.count() == 1


def test_a_live_page_is_drawn_again_with_the_reason(master):
    with full_disk():
        headers = {"Accept": "*/*", "Referer": "http://testserver/campaigns/"}
        answer = master.post("/campaigns/starter/", headers=headers, follow=True)
        assert (answer.request["PATH_INFO"], FULL in answer.text) == ("/campaigns/", True)
        headers["Referer"] = "http://elsewhere.test/"
        assert master.post("/campaigns/starter/", headers=headers).status_code == 507


def test_the_api_says_so_and_does_not_spend_the_request_key(master):
    def create():
        headers = {"Idempotency-Key": "k"}
        return master.post("/api/v1/campaigns/", {"starter": True}, "application/json", headers=headers)

    with full_disk():
        answer = create()
    assert (answer.status_code, answer.json()["error"]["code"]) == (507, "disk_full")
    assert create().status_code == 201
    assert Campaign.objects.count() == 1


def test_a_command_says_so_in_one_line(master, tmp_path, monkeypatch, capsys):
    call_command("demo")
    call_command("export", "--format", "json", "-o", tmp_path / "archive.json")
    monkeypatch.setattr(sys, "argv", ["drappello", "import", str(tmp_path / "archive.json")])
    with full_disk(), pytest.raises(SystemExit, match="1"):
        cli.main()
    [line] = capsys.readouterr().err.splitlines()
    assert FULL in line
    assert Campaign.objects.count() == 1


def test_other_errors_are_not_explained_away():
    assert outage_behind(ProgrammingError("no such table")) is None
    assert outage_behind(PermissionError(13, "Permission denied")) is None
