"""Brings the database up to date before a command uses it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from drappello.backups.folder import Occasion, back_up
from drappello.outages import outage_behind

ADVISORY_LOCK = int.from_bytes(b"drap")


def migrate() -> None:
    try:
        with one_at_a_time():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                if connection.vendor == "sqlite" and executor.loader.applied_migrations:
                    _back_up_first()
                call_command("migrate", verbosity=0, interactive=False)
    except DatabaseError as error:
        outage = outage_behind(error)
        reason = outage.heading if outage and outage.code == "disk_full" else error
        details = {"name": connection.settings_dict["NAME"], "reason": reason}
        raise CommandError(_("Cannot open the database %(name)s: %(reason)s") % details) from error


def _back_up_first() -> None:
    try:
        back_up(Occasion.MIGRATION)
    except (OSError, sqlite3.Error) as error:
        message = _("The database needs updating, but could not be backed up first: %(reason)s")
        raise CommandError(message % {"reason": error}) from error


@contextmanager
def sole_use(otherwise: str) -> Iterator[None]:
    """Held while serving or restoring a laptop's database. `otherwise` is the refusal."""
    lock = FileLock(settings.DATA_DIR / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise CommandError(otherwise) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
