"""Making backups. test_restoring.py has the commands as real processes."""

import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from drappello import database
from drappello.backups import folder
from drappello.backups.folder import Occasion, back_up
from tests.campaign.world import build


@pytest.fixture
def backups(settings, tmp_path, transactional_db):

    settings.DATA_DIR = tmp_path
    return folder.folder()


def ask(path, query):
    with closing(sqlite3.connect(path)) as backup:
        return backup.execute(query).fetchall()


def end_a_stage():
    world = build(open_stage=False)
    world.paper()
    world.confirm()
    return world


def test_a_stage_is_followed_by_a_backup_that_holds_it(backups, run_jobs):
    end_a_stage()
    run_jobs()
    [backup] = backups.iterdir()
    assert ask(backup, "SELECT status FROM campaign_stage") == [("done",)]


def test_a_failed_backup_leaves_the_stage_done_and_tells_the_master(backups, run_jobs):
    world = end_a_stage()
    backups.rmdir()
    backups.write_text("in the way")
    run_jobs(check=False)
    master = world.client(world.master)
    assert world.stage.status == "done"
    assert "backup after it failed" in master.get(world.url("stage", 1)).text
    assert "last stage failed" in master.get(world.url("campaign")).text
    backups.unlink()
    master.post(world.url("confirm", 1), {"attempt": 0})
    run_jobs()
    assert len(list(backups.iterdir())) == 1
    assert "last stage failed" not in master.get(world.url("campaign")).text


def test_a_copy_that_breaks_off_leaves_no_file(backups, monkeypatch):
    def half(_source, target):
        target.write_bytes(b"SQLite format 3\0")
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(folder, "copy", half)
    with pytest.raises(CommandError, match="disk is full"):
        call_command("backup")
    assert [path for path in backups.parent.rglob("*.*") if path.suffix != ".lock"] == []


def test_it_keeps_the_latest_and_one_of_each_recent_day_and_all_made_by_hand(backups):
    days = [f"2020-01-{day:02}_200000.000000Z_stage.sqlite3" for day in range(1, 26)]
    evening = [f"2020-02-01_2000{second:02}.000000Z_stage.sqlite3" for second in range(15)]
    own = ["2019-01-01_200000.000000Z_manual.sqlite3", "mine.sqlite3"]
    for name in (*days, *evening, *own):
        (backups / name).touch()
    newest = back_up(Occasion.STAGE).name
    assert {path.name for path in backups.iterdir()} == {*days[-18:], *evening[-9:], newest, *own}


def test_a_migration_is_preceded_by_a_backup(backups):
    database.migrate()
    assert list(backups.iterdir()) == []
    MigrationExecutor(connection).migrate([("sessions", None)])
    database.migrate()
    [backup] = backups.iterdir()
    assert ask(backup, "SELECT name FROM django_migrations WHERE app = 'sessions'") == []
    assert "django_session" in connection.introspection.table_names()


@pytest.mark.parametrize("command", [["backup"], ["restore", "file"]])
def test_a_club_is_told_what_to_use_instead(settings, command):
    settings.DATABASE_URL = "postgresql:///club"
    with pytest.raises(CommandError, match="pg_dump"):
        call_command(*command)
