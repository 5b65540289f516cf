"""Putting a backup in the database's place. It is checked and made ready on a copy, then swapped in whole."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from drappello.backups import folder, outdating
from drappello.backups.folder import Damaged, Occasion

_HEADER = b"SQLite format 3\0"


def _not_ours() -> CommandError:
    return CommandError(_("It is not a backup of Drappello. For a campaign’s archive, use: drappello import"))


def _check_version(staged: Path) -> None:
    with closing(sqlite3.connect(staged)) as backup:
        try:
            applied = set(backup.execute("SELECT app, name FROM django_migrations"))
        except sqlite3.OperationalError as error:
            raise _not_ours() from error
    if not {("campaign", "0001_initial"), ("battles", "0001_initial")} <= applied:
        raise _not_ours()
    known = MigrationLoader(None).disk_migrations
    if any(app in settings.PROJECT_APPS and (app, name) not in known for app, name in applied):
        raise CommandError(_("It comes from a newer Drappello. Update this one, then restore it again."))


def _stage(backup: Path, staged: Path) -> None:
    with backup.open("rb") as file:
        if file.read(len(_HEADER)) != _HEADER:
            raise _not_ours()
    try:
        folder.checked_copy(backup, staged)
    except Damaged as error:
        raise CommandError(_("It is damaged or cut off. Try an older backup.")) from error
    _check_version(staged)


@contextmanager
def _connected_to(path: Path) -> Iterator[None]:
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = path
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual


def _set_aside(database: Path) -> Path:
    """A database too damaged to back up is kept as it is, with its journal."""
    aside = folder.new_path("damaged")
    for path in database.parent.glob(f"{database.name}*"):
        shutil.move(path, aside.with_name(aside.name + path.name.removeprefix(database.name)))
    return aside


def restore(backup: Path) -> Path | None:
    """Returns where the replaced database is kept, if there was one. Nothing may be serving."""
    database, staged = folder.database(), settings.DATA_DIR / "restore.partial"
    folder.discard(staged)
    try:
        _stage(backup, staged)
        try:
            kept, damaged = folder.back_up(Occasion.RESTORE) if database.exists() else None, False
        except Damaged:
            kept, damaged = None, True
        with _connected_to(staged):
            call_command("migrate", verbosity=0, interactive=False)
            outdating.outrun(kept)
        outdating.renew_mark()
        if damaged:
            kept = _set_aside(database)
        folder.copy(staged, database)
    finally:
        folder.discard(staged)
    return kept
