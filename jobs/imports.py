"""Adding many rows, all or none, while play goes on.

The rows are written in short steps, and belong to nobody until the last, so no page shows them. A job lists
them. The last step deletes that job: if the process is killed first, it falls due and deletes the rows.

In each app's `restore.py`, an `add_` function writes into an import, and a `restore_` function is a whole
import. What the owner already has, equal in every respect, is used again.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import islice
from typing import TypeVar

from django.apps import apps
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common.owned import Owned
from common.refusals import Refused
from engine.names import folded, free_name, names_for
from jobs.models import Job
from jobs.steps import Steps, insert

Item = TypeVar("Item")
M = TypeVar("M", bound=Model)
T = TypeVar("T", bound=Owned)
# Runs of a model's label and ids, in the order of writing.
Listed = Sequence[tuple[str, list[int]]]

# A file up to this size is read in less time than another process would take to start.
SMALL_BYTES = 250_000
# A job's kind is stored, so it does not follow this module.
DISCARD = "stratagems.discard_import"
# An import that has been silent for so long is taken for dead.
LEASE = timedelta(seconds=30)
_LOOK_SECONDS = 0.2
_ROWS_TO_A_STATEMENT = 200
_ROWS_TO_A_DELETION = 10
# So many things of one name are compared, lest a file full of namesakes take hours.
_NAMESAKES = 10


def _chunks(rows: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(rows)
    while chunk := list(islice(remaining, size)):
        yield chunk


def _interrupted() -> Refused:
    return Refused(_("The import was interrupted, or your library changed meanwhile. Try again."))


def discard(rows: Listed) -> None:
    """Deletes what an import has added, the latest first. Repeating it is harmless."""
    with Steps() as steps:
        for label, ids in reversed(rows):
            for some in _chunks(reversed(ids), _ROWS_TO_A_DELETION):
                steps.take()
                apps.get_model(label)._base_manager.filter(pk__in=some).delete()


class Import(Steps):
    """What `importing` gives. The database may be locked between calls, so `rest` before slow work."""

    def __init__(self, owner: User | None, job: Job, numbering: bool) -> None:
        super().__init__()
        self.owner, self._numbering = owner, numbering
        self._names: dict[type[Owned], set[str]] = {}
        self._job = Job.objects.filter(pk=job.pk, status=Job.Status.PENDING, attempts=0)
        self._rows: list[Model] = []
        self._ids: defaultdict[type[Model], set[int]] = defaultdict(set)
        self._heard = time.monotonic()
        self._handed_over = False
        # With no account yet, the library belongs to nobody too.
        others = () if owner else Job.objects.filter(kind=DISCARD).values_list("payload", flat=True)
        self._of_others = {(label, pk) for one in others for label, ids in one["rows"] for pk in ids}

    def add(self, row: M) -> M:
        """Saves a row as it is, its times included. One that can have an owner gets it at the end."""
        self.take()
        row.save_base(raw=True, force_insert=True)
        self._rows.append(row)
        self._ids[type(row)].add(row.pk)
        return row

    def attach(self, rows: Iterable[Model]) -> None:
        """Saves rows of one model that are deleted with a row that was added. They are not told their ids."""
        for some in _chunks(rows, _ROWS_TO_A_STATEMENT):
            self.take()
            insert(some)

    def find_equal(
        self, rows: QuerySet[T], name: str, same: Callable[[T], bool], besides: Collection[T] = ()
    ) -> T | None:
        """An equal row that the owner has or is about to get. `besides` keeps two equal things apart."""
        self.rest_if_due()
        rows = rows.filter(Q(owner=self.owner) | Q(owner=None)).order_by("-pk")
        found = list(rows.filter(name=name)[:_NAMESAKES])
        if self._numbering:
            found += reversed(
                list(rows.filter(name__in=list(islice(names_for(name), 1, _NAMESAKES)))[:_NAMESAKES])
            )
        return next((row for row in found if self._is_own(row) and row not in besides and same(row)), None)

    def name_for(self, model: type[Owned], name: str) -> str:
        """The name for a new row. With `numbering`, one that the library had before gets a number."""
        if not self._numbering:
            return name
        if model not in self._names:
            self._names[model] = set(map(folded, model(owner=self.owner).names_in_library()))
        if folded(name) not in self._names[model]:
            return name
        added = (row.name for row in self._rows if isinstance(row, model))
        return free_name(name, (*self._names[model], *added))

    def _is_own(self, row: Owned) -> bool:
        if self.owner is None:
            return (row._meta.label, row.pk) not in self._of_others
        return row.owner_id is not None or row.pk in self._ids[type(row)]

    @property
    def mark(self) -> int:
        return len(self._rows)

    def take_back(self, mark: int) -> None:
        """Deletes all that was added since `mark` was read."""
        self.rest()
        discard(self._listed(mark))
        del self._rows[mark:]

    def rest_if_due(self) -> None:
        super().rest_if_due()
        self._renew_lease()

    def rest(self) -> None:
        self._renew_lease()
        super().rest()

    def _renew_lease(self) -> None:
        """An import may go a long way with nothing to write."""
        if time.monotonic() - self._heard > LEASE.total_seconds() / 4:
            self._heard = time.monotonic()
            self.take()
            super().rest()

    def before_commit(self) -> None:
        if not self._job.update(payload={"rows": self._listed()}, due_at=timezone.now() + LEASE):
            raise _interrupted()
        self._heard = time.monotonic()

    def _listed(self, mark: int = 0) -> Listed:
        runs: list[tuple[str, list[int]]] = []
        for row in self._rows[mark:]:
            if not runs or runs[-1][0] != row._meta.label:
                runs.append((row._meta.label, []))
            runs[-1][1].append(row.pk)
        return runs

    def hand_over(self) -> None:
        """Begins the last step, which gives the owner the rows. What follows is written with it."""
        if self._handed_over:
            return
        self._handed_over = True
        self.rest()
        self.take()
        # On PostgreSQL the update makes this and a worker that finds the job due take turns.
        if not self._job.update(status=Job.Status.DONE):
            raise _interrupted()
        for model, ids in self._ids.items():
            if issubclass(model, Owned):
                for some in _chunks(ids, _ROWS_TO_A_STATEMENT * 10):
                    model._base_manager.filter(pk__in=some, owner=None).update(owner=self.owner)
        for row in self._rows:
            if isinstance(row, Owned):
                row.owner = self.owner


def _clear(job: Job) -> None:
    """Does the job's work here and now, and frees its key. An import that is still alive then stops."""
    rows = Job.objects.filter(pk=job.pk)
    rows.filter(status=Job.Status.PENDING).update(status=Job.Status.RUNNING, due_at=timezone.now() + LEASE)
    for payload in rows.exclude(status=Job.Status.DONE).values_list("payload", flat=True):
        discard(payload["rows"])
    rows.delete()


def _take_turn(owner: User | None) -> Job:
    """An owner's imports go one at a time, so the second half of a double click finds the first's rows."""
    # Waiting in a transaction would keep the other import from ending.
    key = "" if connection.in_atomic_block else f"owner {owner and owner.pk}"
    while True:
        other, now = Job.objects.filter(kind=DISCARD, key=key).first() if key else None, timezone.now()
        if other is None:
            with suppress(IntegrityError), transaction.atomic():
                return Job.objects.create(kind=DISCARD, key=key, payload={"rows": []}, due_at=now + LEASE)
        # A lease that ends later was given before the clock was set back.
        elif other.status == Job.Status.PENDING and now < other.due_at < now + 2 * LEASE:
            time.sleep(_LOOK_SECONDS)
        else:
            _clear(other)


@contextmanager
def importing(owner: User | None, *, numbering: bool = False) -> Iterator[Import]:
    """When the block ends, the owner has all that it added. An error leaves none of it."""
    job = _take_turn(owner)
    try:
        with Import(owner, job, numbering) as under_way:
            yield under_way
            under_way.hand_over()
            Job.objects.filter(pk=job.pk).delete()
    except BaseException as error:
        # If the database is failing, the job is left to fall due.
        with suppress(DatabaseError):
            _clear(job)
        # Something of the owner's that was to be used again has been deleted.
        if isinstance(error, IntegrityError) and "foreign key" in str(error).lower():
            raise _interrupted() from error
        raise
