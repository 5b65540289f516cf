"""SQLite files, handled without Django: opening, copying and checking one.

Nothing here or elsewhere may `open()` a database that this process is connected to: on POSIX, closing that
file would drop SQLite's locks on it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

BUSY_SECONDS = 30
# A commit is on the disk when it returns. EXTRA is FULL in WAL mode, and also holds on a disk that refuses
# that mode. Without fullfsync, macOS leaves a write in the drive's cache.
DURABLE = "PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON"
# Readers and backups then never hold up a write.
WAL = "PRAGMA journal_mode=WAL"
SIDE_FILES = ("-wal", "-shm", "-journal")


class Damaged(sqlite3.DatabaseError):
    pass


def files_of(database: Path) -> list[Path]:
    """A database's file and its logs, as far as they exist."""
    paths = (database.with_name(database.name + suffix) for suffix in ("", *SIDE_FILES))
    return [path for path in paths if path.exists()]


def discard(database: Path) -> None:
    for path in files_of(database):
        path.unlink(missing_ok=True)


@contextmanager
def connect(database: Path, *, timeout: float = BUSY_SECONDS) -> Iterator[sqlite3.Connection]:
    """Opens an existing file, in autocommit. Raises Damaged if SQLite finds it so."""
    # SQLite would create it. Its `mode=rw` needs a URI, which cannot name a Windows share.
    database.stat()
    try:
        with closing(sqlite3.connect(database, timeout=timeout, isolation_level=None)) as connection:
            connection.executescript(DURABLE)
            yield connection
    except sqlite3.DatabaseError as error:
        if code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Damaged(str(error)) from error
        raise


def code_of(error: BaseException | None) -> int:
    """SQLite's primary result code, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _stop_if_busy(status: int, _remaining: int, _total: int) -> None:
    """Left alone, a backup waits for a lock for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("database is locked")


def copy(source: Path, target: Path) -> None:
    """Replaces all that `target` holds in one transaction, whoever else is using either."""
    with connect(source) as reading, connect(target) as writing:
        reading.backup(writing, progress=_stop_if_busy)


def make_standalone(database: Path) -> None:
    """Takes it out of WAL mode, so that it is one file, which can be read on any disk."""
    with connect(database) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")


def match_page_size(database: Path, other: Path) -> None:
    """Gives a copy the page size of the database that it will replace.

    A database in WAL mode takes a copy only of one with pages of its own size.
    """
    with connect(other) as model, connect(database) as connection:
        [wanted] = model.execute("PRAGMA page_size").fetchone()
        if connection.execute("PRAGMA page_size").fetchone() != (wanted,):
            connection.executescript(f"PRAGMA page_size={wanted}; VACUUM")


def check(database: Path, *, quick: bool = False) -> None:
    """Checks a database's integrity.

    Raises Damaged. A `quick` check does not compare indexes with their tables.
    """
    with connect(database) as connection:
        [verdict] = connection.execute(f"PRAGMA {'quick' if quick else 'integrity'}_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(verdict)


def same_content(one: Path, other: Path) -> bool:
    """Whether two copies, which nothing has open, hold the same."""
    header, block = 100, 2**20
    with one.open("rb") as first, other.open("rb") as second:
        # It counts the times that the file was written.
        first.seek(header)
        second.seek(header)
        while read := first.read(block):
            if read != second.read(block):
                return False
        return not second.read(1)
