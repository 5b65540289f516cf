"""Checks the database and brings it up to date, before a command uses it."""

import os
import shlex
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from drappello import sqlite
from drappello.backups import folder, making, validation
from drappello.backups.folder import Occasion
from drappello.locks import one_at_a_time
from drappello.outages import is_disk_full


def migrate() -> None:
    with ready_to_migrate() as needed:
        if needed:
            call_command("migrate", verbosity=0, interactive=False)


@contextmanager
def ready_to_migrate() -> Iterator[bool]:
    """Gives whether there is anything to migrate, having backed up if so. Refuses with the way out."""
    laptop = connection.vendor == "sqlite"
    try:
        with one_at_a_time():
            if laptop:
                _check_file(folder.database())
            else:
                _check_postgres()
            executor = MigrationExecutor(connection)
            if validation.is_newer(executor.loader.applied_migrations):
                raise _newer()
            needed = bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
            if needed and laptop and validation.is_ours(executor.loader.applied_migrations):
                _back_up_first()
            yield needed
    except (DatabaseError, sqlite3.Error) as error:
        reason = _("The disk is full") if is_disk_full(error) else error
        details = {"name": connection.settings_dict["NAME"], "reason": reason}
        raise CommandError(_("Cannot open the database %(name)s: %(reason)s") % details) from error


def _check_postgres() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        if cursor.fetchone() == ("on",):
            raise CommandError(_("The database is read-only. Name one that takes writes in DATABASE_URL."))


def read_only_part(database: Path) -> Path | None:
    """The database, one of its logs or its folder, if this user cannot write to it."""
    paths = [database.parent, *sqlite.files_of(database)]
    # A log may have gone since it was listed.
    return next((path for path in paths if not os.access(path, os.R_OK | os.W_OK) and path.exists()), None)


def _check_file(database: Path) -> None:
    # Before it is opened, or SQLite would leave logs that are read-only too.
    if part := read_only_part(database):
        raise _read_only(part)
    try:
        # Opening an empty file would delete its log.
        applied = _migrations_of(database) if database.exists() and database.stat().st_size else set()
    except (sqlite.Damaged, validation.NotOurs) as error:
        raise _stop(_("The database %(file)s is damaged or cut off.")) from error
    except sqlite3.OperationalError as error:
        if sqlite.code_of(error) == sqlite3.SQLITE_READONLY:
            raise _read_only(database) from error
        raise
    if not applied and folder.backups():
        raise _stop(_("The database %(file)s is empty or was missing, though it has been backed up before."))


def _migrations_of(database: Path) -> set[tuple[str, str]]:
    sqlite.check(database, quick=True)
    with sqlite.connect(database) as probe:
        # Only a write finds out: on a read-only file, BEGIN IMMEDIATE succeeds.
        probe.executescript("BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK")
    return validation.applied_migrations(database)


def _read_only(path: Path) -> CommandError:
    message = _("%(file)s is read-only. Give this user permission to write to it, then start again.")
    return CommandError(message % {"file": path})


def _newer() -> CommandError:
    if connection.vendor != "sqlite":
        return CommandError(
            _("A newer Drappello has used this database. Install it again, or restore a dump from before it.")
        )
    return _stop(
        _("A newer Drappello has used the database %(file)s. Install it again, and nothing is lost.")
    )


def _stop(cause: str) -> CommandError:
    """`cause` names the database as %(file)s."""
    if backup := _latest_usable_backup():
        way_out = _("To go back to the latest backup that works, of %(time)s, run: %(command)s")
        way_out %= {"time": backup.when, "command": _command_line("restore", str(backup.path))}
    else:
        way_out = _("No backup in the data folder works. If you keep one elsewhere, run: %(command)s")
        way_out %= {"command": _command_line("restore", "FILE")}
    afresh = _("To start with nothing, rename the folder %(folder)s.") % {"folder": settings.DATA_DIR}
    # The command comes last, so that it can be copied to the end of the line.
    return CommandError(" ".join([cause % {"file": folder.database()}, afresh, way_out]))


def _latest_usable_backup() -> folder.Backup | None:
    for backup in folder.backups():
        if backup.is_of_this_database:
            with suppress(OSError, sqlite3.Error, validation.NotOurs, validation.Newer):
                validation.check(backup.path)
                return backup
    return None


def _command_line(*arguments: str) -> str:
    """As this run was started: a checkout's `drappello` is not on the PATH."""
    program = Path(sys.argv[0])
    if program.name == "manage.py":
        start = [sys.executable, str(program.resolve())]
    else:
        start = [sys.executable, "-m", "drappello"] if program.name == "__main__.py" else ["drappello"]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*start, *arguments])


def _back_up_first() -> None:
    try:
        making.back_up(Occasion.MIGRATION)
    except making.BackupFailed as error:
        message = _("The database needs updating, but could not be backed up first: %(reason)s")
        raise CommandError(message % {"reason": error}) from error
