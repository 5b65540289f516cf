"""A database that cannot be used gets one line, with the cause and the way out."""

import os
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

from campaign.models import Campaign
from drappello import cli, database, sqlite
from drappello.backups import folder
from drappello.backups.folder import Occasion
from drappello.backups.making import back_up
from engine.formats import FORMAT
from tests.drappello.backups.files import ask, mark_as_newer, spoil_a_table


def replace_with_recipes(path):
    path.unlink()
    ask(path, "CREATE TABLE recipes (name)")


def leave_no_tables(path):
    path.unlink()
    ask(path, "PRAGMA user_version = 1")


FAULTS = {
    "zero bytes": (lambda path: path.write_bytes(b""), "is empty"),
    "missing": (Path.unlink, "was missing"),
    "no tables": (leave_no_tables, "is empty"),
    "cut": (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged or cut off"),
    "not SQLite": (lambda path: path.write_text("notes" * 1000), "damaged or cut off"),
    "one bad page": (lambda path: spoil_a_table(path, "missions_wave"), "damaged or cut off"),
    "another program's": (replace_with_recipes, "damaged or cut off"),
    "newer": (mark_as_newer, "newer Drappello"),
}


def refusal():
    with pytest.raises(CommandError) as refused:
        database.migrate()
    [line] = str(refused.value).splitlines()
    return line


@pytest.mark.parametrize(("spoil", "cause"), FAULTS.values(), ids=FAULTS)
def test_it_names_the_cause_and_the_latest_backup_that_works(world, live, spoil, cause):
    _older, good, newer, cut = (back_up(Occasion.MANUAL) for _one in range(4))
    mark_as_newer(newer)
    os.truncate(cut, 5000)
    connection.close()
    spoil(live)
    line = refusal()
    assert cause in line
    assert " restore " in line
    assert str(good) in line

    call_command("restore", good, yes=True)
    database.migrate()
    assert Campaign.objects.get() == world.campaign


def test_with_no_backup_it_says_so_and_leaves_the_file_alone(live):
    live.write_text("notes")
    assert "No backup in the data folder works" in refusal()
    assert live.read_text() == "notes"


def test_the_log_of_an_emptied_database_is_kept(live):
    good = back_up(Occasion.MANUAL)
    live.write_bytes(b"")
    live.with_name(f"{live.name}-wal").write_bytes(b"last commits")
    refusal()
    call_command("restore", good, yes=True)
    [kept] = folder.folder().glob("*_damaged.sqlite3-wal")
    assert kept.read_bytes() == b"last commits"


@pytest.mark.parametrize("part", ["drappello.sqlite3", "drappello.sqlite3-wal", ""])
def test_what_is_read_only_is_named_and_is_not_healthy(live, client, monkeypatch, part):
    assert client.get("/healthz").json()["database"]
    # Root may write to anything, and tests often run as root.
    monkeypatch.setattr(os, "access", lambda path, _mode: path != live.parent / part)
    assert refusal().startswith(f"{live.parent / part} is read-only. Give this user permission")
    assert not client.get("/healthz").json()["database"]


def test_a_database_that_only_sqlite_finds_read_only_is_refused(live):
    sqlite.make_standalone(live)
    with live.open("r+b") as file:
        # The version that may write to it.
        file.seek(18)
        file.write(b"\3")
    assert "is read-only" in refusal()


def test_a_refused_write_during_play_is_explained(world):
    master = world.client(world.master)
    master.get(reverse("campaign:list"))
    connection.cursor().execute("PRAGMA query_only = ON")
    answer = master.post(reverse("campaign:starter"), headers={"Accept": "text/html"})
    assert (answer.status_code, "can no longer write" in answer.text) == (503, True)


def test_damage_that_play_comes_upon_is_explained(world, live):
    master = world.client(world.master)
    connection.close()
    spoil_a_table(live, "missions_mission")
    answer = master.get("/api/v1/missions/")
    assert (answer.status_code, answer.json()["error"]["code"]) == (503, "database_damaged")


def test_djangos_own_migrate_backs_up_first_too(live, monkeypatch):
    MigrationExecutor(connection).migrate([("sessions", None)])
    monkeypatch.setattr(sys, "argv", ["drappello", "migrate", "--skip-checks"])
    cli.main()
    assert folder.latest().occasion == Occasion.MIGRATION


def test_a_new_format_comes_with_a_migration_which_tells_older_releases_to_stop():
    names = [name for app, name in MigrationLoader(None).disk_migrations if app == "drappello"]
    assert any(name.endswith(f"_format_{FORMAT}") for name in names)
