"""Making a backup. A file gets its name only once it is whole, sound and on the disk."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock

from drappello import sqlite
from drappello.backups import folder, retention, validation
from drappello.backups.folder import Occasion
from drappello.datafolder import create_private, move_into_place
from drappello.outages import is_disk_full

# A backup must not take the room that play needs.
SPARE_BYTES = 32 * 2**20


class BackupFailed(Exception):
    """Reads as its reason, in the language of whoever is reading."""

    def __init__(self, cause: Exception) -> None:
        self.cause = cause

    @property
    def by_damage(self) -> bool:
        return isinstance(self.cause, (sqlite.Damaged, validation.NotOurs))

    def __str__(self) -> str:
        if self.by_damage:
            return _("the database is damaged")
        if is_disk_full(self.cause):
            return _("the disk is full")
        return str(getattr(self.cause, "strerror", None) or self.cause)


def require_room(size: int) -> None:
    if shutil.disk_usage(settings.DATA_DIR).free < size + SPARE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "backup.lock")


@contextmanager
def _fresh_copy() -> Iterator[Path]:
    database, partial = folder.database(), settings.DATA_DIR / "backup.partial"
    try:
        with _lock():
            sqlite.discard(partial)
            try:
                require_room(database.stat().st_size)
                create_private(partial)
                sqlite.copy(database, partial)
                sqlite.make_standalone(partial)
                yield partial
            finally:
                sqlite.discard(partial)
    except (OSError, sqlite3.Error, validation.NotOurs) as error:
        raise BackupFailed(error) from error


def _keep(copy: Path, occasion: Occasion, stage: int | None = None) -> Path:
    sqlite.check(copy)
    # An emptied database is sound to SQLite, and its copies would push out the good ones.
    if not validation.is_ours(validation.applied_migrations(copy)):
        raise validation.NotOurs
    move_into_place(copy, path := folder.new_path(occasion, stage))
    retention.prune(occasion)
    return path


def back_up(occasion: Occasion, stage: int | None = None) -> Path:
    """Makes a backup. Raises BackupFailed."""
    with _fresh_copy() as copy:
        return _keep(copy, occasion, stage)


def back_up_if_changed() -> None:
    """Makes a backup unless the last has the same contents. Raises BackupFailed."""
    with _fresh_copy() as copy:
        last = next((one for one in folder.backups() if one.occasion == Occasion.AUTOMATIC), None)
        if not (last and sqlite.same_content(copy, last.path)):
            _keep(copy, Occasion.AUTOMATIC)


def adopt(file: Path, occasion: Occasion) -> Path:
    """Moves a database into the folder as it is, with its logs."""
    with _lock():
        path = folder.new_path(occasion)
        for part in sqlite.files_of(file):
            move_into_place(part, path.with_name(path.name + part.name.removeprefix(file.name)))
    return path
