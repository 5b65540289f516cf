"""A long write as a run of short transactions. SQLite has one writer at a time, and a tap is a write."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from types import TracebackType
from typing import Self

from django.db import connection, connections, transaction
from django.db.models import Model

STEP_SECONDS = 0.04
# A writer that waits for SQLite looks again at growing intervals: 25 ms at first, and 100 ms at most.
SHORTEST_GAP, LONGEST_GAP = 0.03, 0.11


def insert(rows: Sequence[Model]) -> None:
    """Saves rows of one model as they are. If they have no ids, they are not told those that they get.

    `bulk_create` would stamp each with the time, and hold the lock several times as long.
    """
    if not rows:
        return
    # Each use of the usual `connection` looks it up afresh.
    database, meta = connections["default"], rows[0]._meta
    fields = [field for field in meta.concrete_fields if rows[0].pk or field is not meta.auto_field]
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields] for row in rows
    ]
    table, *columns = map(database.ops.quote_name, [meta.db_table, *(str(field.column) for field in fields)])
    marks = ", ".join(["%s"] * len(fields))
    with database.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", values)


class Steps:
    """A write in short transactions.

    Call `take` before each small write. An error rolls back the last step alone. Within a transaction the
    steps are savepoints, and its lock is held throughout.
    """

    def __init__(self) -> None:
        self._leaves_gaps = connection.vendor == "sqlite" and not connection.in_atomic_block
        self._transaction = ExitStack()
        self._began: float | None = None
        self._next = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._began = None
        self._transaction.__exit__(kind, error, trace)

    def take(self) -> None:
        """Goes on with this step or, if its time is up, begins the next."""
        self.rest_if_due()
        if self._began is None:
            if self._leaves_gaps:
                time.sleep(max(0, self._next - time.monotonic()))
            self._transaction.enter_context(transaction.atomic())
            self._began = time.monotonic()

    def rest_if_due(self) -> None:
        if self._began is not None and time.monotonic() - self._began >= STEP_SECONDS:
            self.rest()

    def rest(self) -> None:
        """Commits the step, if one is open, so that others can write."""
        if (began := self._began) is not None:
            self.before_commit()
            self._began = None
            self._transaction.close()
            now = time.monotonic()
            self._next = now + min(max(now - began, SHORTEST_GAP), LONGEST_GAP)

    def before_commit(self) -> None:
        """For a subclass to end each step that `rest` commits with a write of its own."""
