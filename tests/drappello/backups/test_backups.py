"""Making backups, and letting old ones go."""

import sqlite3
import stat
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from campaign.aftermath import applying
from drappello import database, sqlite
from drappello.backups import folder
from drappello.backups.folder import Occasion
from drappello.backups.making import BackupFailed, back_up
from jobs.services import enqueue
from tests.campaign.world import PASSWORD
from tests.drappello.backups.files import ask
from tests.support.jobs import run_pending


def made():
    """The oldest first."""
    return [backup.path for backup in reversed(folder.backups())]


def lay_out(*names):
    folder.folder().mkdir(exist_ok=True)
    for name in names:
        (folder.folder() / name).touch()


def end_a_stage(world, mission=1, **jobs):
    world.paper(mission)
    world.confirm()
    run_pending(**jobs)


def test_a_stage_is_followed_by_a_backup_that_holds_it_in_one_private_file(world):
    end_a_stage(world)
    [backup] = folder.folder().iterdir()
    assert ask(backup, "SELECT status FROM campaign_stage") == [("done",)]
    assert ask(backup, "PRAGMA journal_mode") == [("delete",)]
    assert sys.platform == "win32" or stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_released_job_that_names_no_stage_still_backs_up(live):
    enqueue(applying.BACK_UP, {})
    run_pending()
    assert folder.latest().occasion == Occasion.STAGE


def test_a_failed_backup_leaves_the_stage_done_and_tells_the_master(world):
    folder.folder().write_text("in the way")
    end_a_stage(world, check=False)
    master = world.client(world.master)
    assert world.stage.status == "done"
    assert "backup after it failed" in master.get(world.url("stage", 1)).text
    assert "last stage failed" in master.get(world.url("campaign")).text
    folder.folder().unlink()
    master.post(world.url("confirm", 1), {"attempt": 0})
    run_pending()
    assert len(made()) == 1
    assert "last stage failed" not in master.get(world.url("campaign")).text


def test_a_copy_that_breaks_off_leaves_no_file(live, monkeypatch):
    def half(_source, target):
        target.write_bytes(b"SQLite format 3\0")
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(sqlite, "copy", half)
    with pytest.raises(CommandError, match="disk is full"):
        call_command("backup")
    assert (made(), list(live.parent.glob("*partial*"))) == ([], [])


def test_a_backup_does_not_take_the_last_of_the_disk(live, disk):
    disk.free = live.stat().st_size + 2**20
    with pytest.raises(BackupFailed, match="the disk is full"):
        back_up(Occasion.MANUAL)


def test_an_emptied_database_is_not_backed_up(live):
    live.write_bytes(b"")
    with pytest.raises(BackupFailed, match="damaged"):
        back_up(Occasion.AUTOMATIC)
    assert made() == []


def test_a_backup_needs_no_uri_which_a_windows_share_has_not(live, monkeypatch):
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://server/share/{path.name}")
    assert ask(back_up(Occasion.MANUAL), "SELECT count(*) FROM accounts_user") == [(0,)]


def test_taking_a_stage_back_again_and_again_pushes_out_no_other(world):
    for mission in (1, 2, 3):
        end_a_stage(world, mission)
    earlier = made()
    for _round in range(11):
        applying.take_back(world.stage, world.stage.attempt)
        world.confirm()
        run_pending()
    *kept, last = made()
    assert kept == earlier
    assert ask(last, "SELECT max(attempt) FROM campaign_stage") == [(11,)]


def test_it_keeps_the_latest_and_one_of_each_recent_day_and_month(live):
    months = [f"2019-{month:02}-15_200000.000000Z_stage.sqlite3" for month in range(1, 13)]
    days = [f"2020-01-{day:02}_200000.000000Z_stage.sqlite3" for day in range(1, 26)]
    evening = [f"2020-02-01_2000{second:02}.000000Z_stage.sqlite3" for second in range(15)]
    others = ["2018-01-01_200000.000000Z_automatic.sqlite3", "mine.sqlite3", "2020-13-45_0Z_stage.sqlite3"]
    lay_out(*months, *days, *evening, *others)
    newest = back_up(Occasion.STAGE).name
    assert {path.name for path in made()} == {*months[-9:], *days[-18:], *evening[-9:], newest, *others}


@pytest.mark.parametrize("occasion", [Occasion.MANUAL, Occasion.RESTORE])
def test_those_made_on_request_or_before_a_restore_all_stay(live, occasion):
    lay_out(*(f"2020-02-01_2000{second:02}.000000Z_{occasion}.sqlite3" for second in range(15)))
    back_up(occasion)
    assert len(made()) == 16


def test_of_a_days_deletions_the_backup_before_the_first_stays(live):
    names = [f"2020-02-01_2000{second:02}.000000Z_before-deletion.sqlite3" for second in range(15)]
    lay_out(*names)
    newest = back_up(Occasion.DELETION).name
    assert [path.name for path in made()] == [names[0], *names[-9:], newest]


def test_with_the_clock_set_back_a_new_backup_is_kept_and_is_the_latest(live, monkeypatch):
    start = datetime(2030, 1, 1, 12, tzinfo=UTC)
    lay_out(*(f"{start + timedelta(days=10 * n):%Y-%m-%d_%H%M%S.%f}Z_stage.sqlite3" for n in range(45)))
    for year in (2020, 2010):
        monkeypatch.setattr(timezone, "now", lambda year=year: start.replace(year=year))
        path = back_up(Occasion.STAGE)
        assert folder.latest().path == path
    assert [backup.made_at.year for backup in folder.backups()[:3]] == [2010, 2020, 2031]


@pytest.mark.parametrize("by_the_owner", [True, False])
def test_deleting_an_account_is_preceded_by_a_backup_or_refused(world, disk, by_the_owner):
    def delete():
        if by_the_owner:
            url = reverse("accounts:delete_person", args=[world.anna.user_id])
            return world.client(world.master).post(url, follow=True)
        return world.client(world.anna).post(reverse("accounts:delete"), follow=True)

    disk.free = 0
    assert "a backup could not be made first: the disk is full" in delete().text
    assert User.objects.filter(name="Anna").exists()
    disk.free = 2**40
    delete()
    assert not User.objects.filter(name="Anna").exists()
    [backup] = made()
    assert ask(backup, "SELECT count(*) FROM accounts_user WHERE name = 'Anna'") == [(1,)]


def test_a_deletion_that_is_forbidden_makes_no_backup(world):
    answer = world.client(world.master).post(reverse("accounts:delete"), {"password": PASSWORD})
    assert ("Nobody else runs this server" in answer.text, made()) == (True, [])


def test_a_migration_is_preceded_by_a_backup(live):
    database.migrate()
    assert made() == []
    MigrationExecutor(connection).migrate([("sessions", None)])
    database.migrate()
    [backup] = made()
    assert ask(backup, "SELECT name FROM django_migrations WHERE app = 'sessions'") == []
    assert "django_session" in connection.introspection.table_names()


@pytest.mark.parametrize("command", [["backup"], ["restore", "file"]])
def test_a_club_is_told_what_to_use_instead(settings, command):
    settings.DATABASE_URL = "postgresql:///club"
    with pytest.raises(CommandError, match="pg_dump"):
        call_command(*command)
