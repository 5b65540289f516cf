"""What a laptop does for its database while it serves: it backs up what changes, and empties the log."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.utils.translation import gettext as _

from drappello import sqlite
from drappello.backups import folder, making

logger = logging.getLogger(__name__)

INTERVAL = timedelta(minutes=10)
LOOK_SECONDS = 2
# Emptying the log holds up writes for as long as it waits for readers.
CHECKPOINT_WAIT_SECONDS = 0.05


class Status:
    """Why the last automatic backup failed. It is not stored, since the likeliest reason is a full disk."""

    failure: making.BackupFailed | None = None

    def report(self, failure: making.BackupFailed) -> None:
        if self.failure is None:
            logger.error(_("The backup failed: %(reason)s"), {"reason": failure})
        self.failure = failure


status = Status()


class Watch:
    """Follows the database by a connection that stays open.

    While one does, the others need not make the log and delete it again for every request, and pages can
    be read on a full disk.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._seen: int | None = None
        self._backed_up: int | None = None
        self._tried_at: float | None = None

    def look(self, now: float) -> None:
        [version] = self._connection.execute("PRAGMA data_version").fetchone()
        quiet, self._seen = version == self._seen, version
        if quiet:
            self._empty_the_log()
        due = self._tried_at is None or now - self._tried_at >= INTERVAL.total_seconds()
        if due and version != self._backed_up and self._has_an_account():
            self._tried_at = now
            self._back_up(version)

    def finish(self) -> None:
        self._tried_at = None
        self.look(0)

    def _has_an_account(self) -> bool:
        try:
            return bool(self._connection.execute("SELECT count(*) FROM accounts_user").fetchone()[0])
        except sqlite3.DatabaseError:
            # The backup will fail too, and say why.
            return True

    def _empty_the_log(self) -> None:
        """Then the database is one file, for whoever copies or replaces it after Drappello was killed."""
        database = folder.database()
        with suppress(OSError, sqlite3.Error):
            if database.with_name(f"{database.name}-wal").stat().st_size:
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def _back_up(self, version: int) -> None:
        try:
            making.back_up_if_changed()
        except making.BackupFailed as error:
            status.report(error)
        else:
            status.failure, self._backed_up = None, version


class _Watcher(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="upkeep", daemon=True)
        self._stopping = threading.Event()
        self._finishing = False
        self.start()

    def run(self) -> None:
        while True:
            try:
                self._watch()
            except (OSError, sqlite3.Error) as error:
                if sqlite.code_of(error) != sqlite3.SQLITE_BUSY:
                    status.report(making.BackupFailed(error))
            if self._stopping.wait(LOOK_SECONDS):
                return

    def _watch(self) -> None:
        with sqlite.connect(folder.database(), timeout=CHECKPOINT_WAIT_SECONDS) as connection:
            watch = Watch(connection)
            watch.look(time.monotonic())
            while not self._stopping.wait(LOOK_SECONDS):
                watch.look(time.monotonic())
            if self._finishing:
                watch.finish()

    def stop(self, *, finishing: bool) -> None:
        self._finishing = finishing
        self._stopping.set()
        self.join()


_watchers: list[_Watcher] = []
# Stopping the server waits for a restore that is under way.
_turn = threading.Lock()


@contextmanager
def running() -> Iterator[None]:
    """Runs the schedule for the length of the block.

    It backs up at the start and at the end too, since the last stop may have been a kill.
    """
    _watchers.append(_Watcher())
    try:
        yield
    finally:
        with _turn:
            _watchers.pop().stop(finishing=True)


@contextmanager
def paused() -> Iterator[None]:
    with _turn:
        for watcher in _watchers:
            watcher.stop(finishing=False)
        try:
            yield
        finally:
            _watchers[:] = [_Watcher() for _stopped in _watchers]
