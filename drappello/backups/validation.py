"""Whether a SQLite file is a database that this Drappello can use."""

from collections.abc import Collection
from pathlib import Path

from django.conf import settings
from django.db.migrations.loader import MigrationLoader

from drappello import sqlite

Migrations = Collection[tuple[str, str]]


class NotOurs(Exception):
    pass


class Newer(Exception):
    pass


def applied_migrations(database: Path) -> set[tuple[str, str]]:
    """The migrations that a database has had, or None if it has no tables.

    Raises NotOurs if Django did not make it.
    """
    with sqlite.connect(database) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if tables and "django_migrations" not in tables:
            raise NotOurs
        return set(connection.execute("SELECT app, name FROM django_migrations")) if tables else set()


def is_ours(applied: Migrations) -> bool:
    return all((app, "0001_initial") in applied for app in ("campaign", "battles"))


def is_newer(applied: Migrations) -> bool:
    """Whether a later Drappello has migrated it. Each format of the stored JSON has a migration too."""
    known = MigrationLoader(None).disk_migrations
    return any(app in settings.PROJECT_APPS and (app, name) not in known for app, name in applied)


def check(backup: Path) -> None:
    """Refuses a file that cannot be used, with Damaged, NotOurs or Newer."""
    sqlite.check(backup)
    applied = applied_migrations(backup)
    if not is_ours(applied):
        raise NotOurs
    if is_newer(applied):
        raise Newer
