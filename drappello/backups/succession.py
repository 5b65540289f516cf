"""What a restored database takes over from the one that it replaces, on a laptop and in a club."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.contrib.contenttypes.models import ContentType
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, transaction

from battles.models import Entry
from campaign.models import Stage
from drappello.backups import access, stale_forms
from drappello.backups.access import Access
from drappello.backups.stale_forms import Reached
from jobs import services as jobs


class Replaced(NamedTuple):
    reached: Reached = Reached()
    # None if it cannot be read.
    access: Access | None = None


@contextmanager
def connected_to(name: object, **options: Any) -> Iterator[None]:
    """Another database, for this thread only: the others go on serving the real one."""
    usual = connections[DEFAULT_DB_ALIAS]
    other = type(usual)(
        usual.settings_dict | {"NAME": name, "OPTIONS": usual.settings_dict["OPTIONS"] | options}
    )
    connections[DEFAULT_DB_ALIAS] = other
    try:
        yield
    finally:
        other.close()
        connections[DEFAULT_DB_ALIAS] = usual
        ContentType.objects.clear_cache()


def read() -> Replaced:
    """As much as can be read of this thread's database, which may be damaged or of an older version."""
    found = Replaced()
    try:
        found = Replaced(stale_forms.reached())
        return found._replace(access=access.read())
    except DatabaseError:
        return found


def _is_ahead_of(replaced: Replaced) -> bool:
    """Whether the backup was played on further, on another computer. Ids only rise, even across a restore."""
    here = stale_forms.last_ids()
    tables = (model._meta.db_table for model in (Entry, Stage))
    return any(here.get(table, 0) > replaced.reached.ids.get(table, 0) for table in tables)


@transaction.atomic
def hand_over_access(replaced: Replaced) -> bool:
    """Whether accounts and seats stay as they are. If not, the backup has the later word on them."""
    now = replaced.access
    stays = now is not None and access.is_of_the_same_people(now) and not _is_ahead_of(replaced)
    stale_forms.skip_used_ids(replaced.reached)
    if now:
        if stays:
            access.keep(now)
        access.keep_sessions(now)
    return stays


@transaction.atomic
def hand_over(replaced: Replaced) -> bool:
    """Makes this thread's database ready to take the other's place. Returns what `hand_over_access` does."""
    stays = hand_over_access(replaced)
    stale_forms.skip_used_revisions(replaced.reached)
    jobs.resume_interrupted()
    return stays
