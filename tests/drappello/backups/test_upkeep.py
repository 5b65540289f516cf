"""What a laptop does for its database while it serves."""

import runpy
import shutil

import pytest
from django.db import connection
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.urls import reverse

from accounts.services import create_guest
from drappello import sqlite
from drappello.backups import folder, schedule
from missions.models import Mission
from tests.drappello.backups.files import ask, spoil_a_table
from tests.support.server import ROOT

INTERVAL = schedule.INTERVAL.total_seconds()


@pytest.fixture
def watch(live):
    with sqlite.connect(live) as held:
        yield schedule.Watch(held)


def write_notes(notes):
    Mission.objects.update(notes=notes)


def notes_backed_up():
    query = "SELECT notes FROM missions_mission LIMIT 1"
    return [ask(backup.path, query)[0][0] for backup in reversed(folder.backups())]


def test_any_change_is_backed_up_at_the_next_interval_and_nothing_else(world, watch):
    write_notes("first")
    watch.look(0)
    write_notes("second")
    watch.look(INTERVAL - 1)
    assert notes_backed_up() == ["first"]
    watch.look(INTERVAL)
    watch.look(INTERVAL * 5)
    assert notes_backed_up() == ["first", "second"]


def test_starting_and_stopping_back_up_only_what_has_changed(world):
    write_notes("first")
    with schedule.running():
        pass
    connection.close()
    with schedule.running():
        pass
    assert notes_backed_up() == ["first"]
    with schedule.running():
        write_notes("last minute")
    assert notes_backed_up() == ["first", "last minute"]


def test_a_new_install_has_no_backup_until_it_has_an_account(watch):
    watch.look(0)
    assert folder.backups() == []
    create_guest("Ada")
    watch.look(1)
    assert len(folder.backups()) == 1


def test_the_owner_is_told_while_backups_fail(world, watch, disk):
    owner = world.client(world.master)
    disk.free = 0
    watch.look(0)
    for name in ("campaign:list", "accounts:server", "backups:index"):
        assert "cannot make backups: the disk is full" in owner.get(reverse(name)).text
    assert "Backups are failing" in owner.get(world.url("campaign")).text
    assert "ackup" not in world.client(world.anna).get(reverse("campaign:list")).text
    disk.free = 2**40
    watch.look(INTERVAL)
    page = owner.get(reverse("campaign:list")).text
    assert ("Latest backup" in page, "failing" in page) == (True, False)


def test_damage_is_reported_and_not_backed_up(world, live):
    connection.close()
    spoil_a_table(live, "missions_wave")
    with schedule.running():
        pass
    assert folder.backups() == []
    assert "the database is damaged" in world.client(world.master).get(reverse("backups:index")).text


def test_once_play_is_quiet_the_database_file_alone_holds_everything(world, live, watch, tmp_path):
    watch.look(0)
    write_notes("in the log")
    log = live.with_name(f"{live.name}-wal")
    watch.look(1)
    assert log.stat().st_size
    watch.look(2)
    assert not log.stat().st_size
    assert ask(shutil.copy(live, tmp_path), "SELECT DISTINCT notes FROM missions_mission") == [
        ("in the log",)
    ]


def test_the_real_settings_commit_to_the_disk_and_let_a_write_pass_a_long_read(live, monkeypatch):
    monkeypatch.setenv("DRAPPELLO_DATA", str(live.parent))
    sqlite.make_standalone(live)
    real = runpy.run_path(str(ROOT / "drappello" / "settings.py"))["DATABASES"]["default"]
    real["OPTIONS"]["timeout"] = 0
    writer = DatabaseWrapper(connection.settings_dict | real)
    with writer.cursor() as cursor, sqlite.connect(live) as reader:
        pragmas = ("journal_mode", "synchronous", "fullfsync")
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas] == ["wal", 3, 1]
        reader.executescript("BEGIN; SELECT * FROM accounts_user")
        cursor.execute("INSERT INTO accounts_setuplink (token) VALUES ('x')")
    writer.close()
