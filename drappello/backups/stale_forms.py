"""After a restore, whatever was read before it is out of date.

Every form carries a CSRF token, so a restore voids those. An API client carries ids and revisions instead,
so those leap past any that the replaced database gave out.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.db.models.functions import Greatest
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.crypto import get_random_string

from battles.models import Battle
from battles.restore import resume_from
from campaign.models import Stage
from drappello.datafolder import write_whole

MARK_LENGTH = 8
# Enough on its own when the replaced database is too damaged to tell how far it had got.
LEAP = 100_000
COUNTERS = ("revision", "settings_revision", "attempt")


def _mark_file() -> Path:
    path: Path = settings.DATA_DIR / "restored"
    return path


def mark() -> str:
    """The random mark of the last restore, or nothing if there has been none."""
    try:
        found = _mark_file().read_bytes()
    except OSError:
        return ""
    return found.decode() if found.isalnum() and len(found) == MARK_LENGTH else ""


def renew_mark() -> None:
    write_whole(_mark_file(), get_random_string(MARK_LENGTH))


class VoidOlderForms:
    """Begins each browser's CSRF secret with the last restore's mark, and sets `request.restore_mark`.

    It goes after CsrfViewMiddleware.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        _stamp(request)
        response = self.get_response(request)
        # Signing in draws a new secret, and restoring a new mark.
        _stamp(request)
        return response


def _stamp(request: HttpRequest) -> None:
    request.restore_mark = prefix = mark()  # type: ignore[attr-defined]
    if not request.META.get("CSRF_COOKIE", "").startswith(prefix):
        get_token(request)
        secret = prefix + request.META["CSRF_COOKIE"][len(prefix) :]
        request.META["CSRF_COOKIE"] = request.COOKIES[settings.CSRF_COOKIE_NAME] = secret


class Reached(NamedTuple):
    """A database's highest revision, and the last id that each table gave out."""

    revision: int = 0
    ids: Mapping[str, int] = {}


def last_ids() -> dict[str, int]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            cursor.execute(
                "SELECT table_name, pg_sequence_last_value(pg_get_serial_sequence(table_name, column_name))"
                " FROM information_schema.columns WHERE is_identity = 'YES' AND table_schema = current_schema"
            )
        return {table: last for table, last in cursor.fetchall() if last}


def reached() -> Reached:
    """Of this thread's database. It may be of another version, so no model is used."""
    highest, quote = [], connection.ops.quote_name
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            for column in connection.introspection.get_table_description(cursor, table):
                if column.name in COUNTERS:
                    cursor.execute(f"SELECT max({quote(column.name)}) FROM {quote(table)}")
                    highest.append(cursor.fetchone()[0] or 0)
    return Reached(max(highest), last_ids()) if highest else Reached()


@transaction.atomic
def skip_used_ids(replaced: Reached) -> None:
    here, tables = last_ids(), connection.introspection.table_names()
    with connection.cursor() as cursor:
        for table, last in replaced.ids.items():
            if table not in tables or last <= here.get(table, 0):
                continue
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])


@transaction.atomic
def skip_used_revisions(replaced: Reached) -> None:
    for model in apps.get_models():
        for name in {field.name for field in model._meta.fields}.intersection(COUNTERS):
            rows = model._base_manager.all()
            if model is Stage:
                # The job that is applying a stage names its attempt.
                rows = rows.exclude(status=Stage.Status.APPLYING)
            if model is not Battle:
                rows.update(**{name: Greatest(name, replaced.revision) + LEAP})
    for battle in Battle.objects.filter(closed=False):
        resume_from(battle, max(battle.revision, replaced.revision) + LEAP)
