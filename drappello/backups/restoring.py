"""Putting a backup in the database's place. It is checked and made ready on a copy, then swapped in whole."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.utils.translation import gettext as _

from campaign.aftermath.applying import BACK_UP
from drappello import locks, sqlite
from drappello.backups import comparison, folder, making, schedule, stale_forms, succession, validation
from drappello.backups.folder import Occasion
from drappello.datafolder import create_private
from drappello.outages import is_disk_full
from jobs import services as jobs
from jobs.models import Job

_HEADER = b"SQLite format 3\0"
_WORK_FOLDERS, _WORK_FILE = "restoring-", "backup.sqlite3"


class NotRestored(Exception):
    """The database is as it was. The message says why, in the language of whoever asked."""


class Preview(NamedTuple):
    backup: comparison.Survey
    # None if the present database cannot be read.
    changes: comparison.Changes | None
    keeps_access: bool


def _reason(error: Exception) -> str:
    if is_disk_full(error):
        return _("The disk has no room for it. Free some space, then try again.")
    match error:
        case validation.NotOurs():
            return _("It is not a backup of Drappello. A campaign’s archive is imported from Campaigns.")
        case validation.Newer():
            return _("It comes from a newer Drappello. Update this one, then restore it again.")
        case sqlite.Damaged():
            return _("It is damaged or cut off. Try an older backup.")
        case making.BackupFailed():
            return _("What is here now could not be backed up first: %(reason)s") % {"reason": error}
    return str(getattr(error, "strerror", None) or error)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (
        OSError,
        sqlite3.Error,
        DatabaseError,
        validation.NotOurs,
        validation.Newer,
        making.BackupFailed,
    ) as error:
        raise NotRestored(_reason(error)) from error


def _connected_to(path: Path) -> AbstractContextManager[None]:
    return succession.connected_to(path, init_command="PRAGMA synchronous=OFF")


@contextmanager
def _work_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=_WORK_FOLDERS, dir=settings.DATA_DIR) as work:
        create_private(path := Path(work, _WORK_FILE))
        yield path


def discard_leftovers() -> None:
    """Deletes the files of a restore that was killed. Call it under `sole_use`."""
    for work in settings.DATA_DIR.glob(f"{_WORK_FOLDERS}*"):
        if (work / _WORK_FILE).exists():
            shutil.rmtree(work, ignore_errors=True)


def _check(copy: Path) -> None:
    with copy.open("rb") as file:
        if file.read(len(_HEADER)) != _HEADER:
            raise validation.NotOurs
    sqlite.make_standalone(copy)
    validation.check(copy)


def receive(chunks: Iterable[bytes], size: int) -> Path:
    """Puts an uploaded file in the backups folder, if it could be restored."""
    with _explained(), _work_file() as copy:
        making.require_room(size)
        with copy.open("wb") as file:
            file.writelines(chunks)
        _check(copy)
        return making.adopt(copy, Occasion.UPLOAD)


@contextmanager
def staged(backup: Path) -> Iterator[Path]:
    """A checked and migrated copy. SQLite never opens the file itself, which may be on a read-only disk."""
    with _explained(), _work_file() as copy:
        making.require_room(backup.stat().st_size)
        # A database that was copied by hand may have its last commits in a log.
        for part in sqlite.files_of(backup):
            shutil.copyfile(part, copy.with_name(copy.name + part.name.removeprefix(backup.name)))
        _check(copy)
        with _connected_to(copy):
            call_command("migrate", verbosity=0, interactive=False)
            if {model._meta.db_table for model in apps.get_models()} - {
                *connection.introspection.table_names()
            }:
                raise sqlite.Damaged
        yield copy


def _is_empty(database: Path) -> bool:
    return not (database.exists() and database.stat().st_size)


def _replaced() -> succession.Replaced:
    return succession.Replaced() if _is_empty(folder.database()) else succession.read()


def preview(copy: Path) -> Preview:
    replaced = _replaced()
    with _connected_to(copy), transaction.atomic():
        keeps_access = succession.hand_over_access(replaced)
        backup = comparison.survey()
        transaction.set_rollback(True)
    try:
        changes = comparison.Changes() if _is_empty(folder.database()) else comparison.changes_to(backup)
    except DatabaseError:
        changes = None
    return Preview(backup, changes, keeps_access)


def _back_up_first(database: Path) -> Path | None:
    """None for a database that is empty, or too damaged to back up."""
    try:
        return None if _is_empty(database) else making.back_up(Occasion.RESTORE)
    except making.BackupFailed as failure:
        if failure.by_damage:
            return None
        raise


def _set_aside(database: Path) -> Path | None:
    """Keeps whatever is left of a database that could not be backed up, and leaves an empty one."""
    is_left = any(part.stat().st_size for part in sqlite.files_of(database))
    kept = making.adopt(database, Occasion.DAMAGE) if is_left else None
    create_private(database)
    with sqlite.connect(database) as empty:
        empty.execute(sqlite.WAL)
    return kept


def swap_in(copy: Path) -> Path | None:
    """Replaces the database with a staged copy.

    Returns where the replaced database is kept, if there was one. No request may be under way.
    """
    database = folder.database()
    with _explained(), locks.one_at_a_time():
        if locks.a_command_is_running():
            raise NotRestored(_("A drappello command is running in a terminal. Let it end, then try again."))
        with jobs.workers_stopped(), schedule.paused():
            replaced = _replaced()
            connection.close()
            kept = _back_up_first(database)
            with _connected_to(copy):
                # A stage's backup holds the very job that was making it.
                Job.objects.unfinished().filter(kind=BACK_UP).update(status=Job.Status.DONE)
                succession.hand_over(replaced)
            making.require_room(copy.stat().st_size)
            stale_forms.renew_mark()
            kept = kept or _set_aside(database)
            sqlite.match_page_size(copy, database)
            sqlite.copy(copy, database)
    return kept
