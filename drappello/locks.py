"""The locks by which the processes on one database keep out of each other's way."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

ADVISORY_LOCK = int.from_bytes(b"drap")


class InUse(CommandError):
    """Another process has sole use of the data folder."""


@contextmanager
def sole_use(otherwise: str) -> Iterator[None]:
    """Held by `serve` and by `restore`, on a laptop. `otherwise` is the refusal."""
    lock = FileLock(settings.DATA_DIR / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InUse(otherwise) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Held while the database is migrated or replaced."""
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


@contextmanager
def running_a_command() -> Iterator[None]:
    """Held by any other command that uses a laptop's database, from before it migrates."""
    if connection.vendor != "sqlite":
        yield
        return
    path = settings.DATA_DIR / f"command-{os.getpid()}.lock"
    try:
        with FileLock(path):
            yield
    finally:
        _remove(path)


def a_command_is_running() -> bool:
    """Whether another command is using the database. Ask under `one_at_a_time`."""
    for path in settings.DATA_DIR.glob("command-*.lock"):
        try:
            with FileLock(path, timeout=0):
                pass
        except Timeout:
            return True
        _remove(path)
    return False


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
