"""The laptop's backups: making one, and letting old ones go."""

import sqlite3
from contextlib import closing
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock

LATEST_KEPT = 10
DAYS_KEPT = 20
BUSY_SECONDS = 30


class Occasion(StrEnum):
    STAGE = "stage"
    MIGRATION = "before-update"
    RESTORE = "before-restore"
    MANUAL = "manual"


class Damaged(sqlite3.DatabaseError):
    pass


def require_laptop() -> None:
    if settings.DATABASE_URL:
        raise CommandError(_("A club keeps its data in PostgreSQL: use pg_dump and pg_restore instead."))


def database() -> Path:
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def new_path(label: str) -> Path:
    """Names sort by age."""
    return folder() / f"{timezone.now():%Y-%m-%d_%H%M%S.%fZ}_{label}.sqlite3"


def _stop_if_busy(status: int, _remaining: int, _total: int) -> None:
    """Left alone, a backup waits for a lock for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("database is locked")


def copy(source: Path, target: Path) -> None:
    """One consistent copy, whoever else is writing to either."""
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=rw", BUSY_SECONDS, uri=True)) as reading,
        closing(sqlite3.connect(target, BUSY_SECONDS)) as writing,
    ):
        reading.backup(writing, progress=_stop_if_busy)


def checked_copy(source: Path, target: Path) -> None:
    try:
        copy(source, target)
        with closing(sqlite3.connect(target)) as copied:
            [verdict] = copied.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise Damaged(str(error)) from error
    if verdict != "ok":
        raise Damaged(verdict)


def discard(path: Path) -> None:
    for leftover in path.parent.glob(f"{path.name}*"):
        leftover.unlink()


def _prune(occasion: Occasion) -> None:
    """One busy evening must not push out every backup of the weeks before it."""
    made = sorted(folder().glob(f"????-??-??_*Z_{occasion}.sqlite3"))
    last_of_each_day = list({path.name.partition("_")[0]: path for path in made}.values())
    for path in set(made[:-LATEST_KEPT]) - set(last_of_each_day[-DAYS_KEPT:]):
        path.unlink()


def back_up(occasion: Occasion) -> Path:
    """The file gets its name only once it is whole and sound. Raises OSError or sqlite3.Error."""
    partial = folder().with_name("backup.partial")
    with FileLock(settings.DATA_DIR / "backup.lock"):
        discard(partial)
        try:
            checked_copy(database(), partial)
            path = new_path(occasion)
            partial.replace(path)
        finally:
            discard(partial)
        if occasion != Occasion.MANUAL:
            _prune(occasion)
    return path
