"""Failures of the machine rather than of Drappello. People are told what is wrong, with no traceback."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from django.contrib import messages
from django.db import DatabaseError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from drappello import sqlite

logger = logging.getLogger(__name__)

POSTGRES_DISK_FULL = "53100"
POSTGRES_READ_ONLY = "25006"
# The classes of SQLSTATE for a lost connection, too many of them, and a server that stops or starts.
POSTGRES_AWAY = ("08", "53300", "57P")
SQLITE_AWAY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)


class Outage(NamedTuple):
    code: str
    status: int
    heading: str
    message: str


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _no_space(error: BaseException) -> bool:
    return (
        (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT))
        # The second is for the index of the log, which grows by writing.
        or getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
        or getattr(error, "sqlstate", None) == POSTGRES_DISK_FULL
    )


def is_disk_full(error: BaseException) -> bool:
    return any(map(_no_space, _causes(error)))


def _postgres_away(error: BaseException) -> bool:
    if connection.vendor != "postgresql" or not isinstance(error, OperationalError):
        return False
    state: str | None = getattr(error.__cause__, "sqlstate", None)
    return state is None or state.startswith(POSTGRES_AWAY)


def outage_behind(error: BaseException) -> Outage | None:
    if is_disk_full(error):
        message = _(
            "The disk of the computer that runs Drappello is full, so that was not saved. "
            "All that came before is safe. Free some space, then try again."
        )
        return Outage("disk_full", 507, _("The disk is full"), message)
    # Only what came through Django is about the database in use, rather than a backup.
    below = [cause.__cause__ for cause in _causes(error) if isinstance(cause, DatabaseError)]
    codes = {*map(sqlite.code_of, below), *(getattr(cause, "sqlstate", None) for cause in below)}
    if codes & {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}:
        message = _(
            "Drappello’s database is damaged. Whoever runs the server can restore a backup: "
            "close Drappello, start it again, and do as it says."
        )
        return Outage("database_damaged", 503, _("The database is damaged"), message)
    if codes & {sqlite3.SQLITE_READONLY, POSTGRES_READ_ONLY}:
        message = _(
            "Drappello can no longer write to its database, so that was not saved. "
            "Whoever runs the server can close it, start it again, and do as it says."
        )
        return Outage("database_read_only", 503, _("The database is read-only"), message)
    if codes.intersection(SQLITE_AWAY) or any(map(_postgres_away, _causes(error))):
        message = _(
            "Drappello cannot reach its database. Try again in a moment; "
            "if it lasts, tell whoever runs the server."
        )
        return Outage("database_away", 503, _("The database is not answering"), message)
    return None


class ExplainOutages(MiddlewareMixin):
    """Middleware that shows an outage as a page.

    It goes before LoginRequiredMiddleware, whose errors would not come to `process_exception`.
    """

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        try:
            bool(request.user)
        except DatabaseError as error:
            if explained := self.process_exception(request, error):
                return explained
            raise
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        outage = outage_behind(exception)
        if outage is None:
            return None
        logger.error("%s: %s", outage.heading, exception)
        if request.path.startswith("/api/"):
            return JsonResponse(
                {"error": {"code": outage.code, "message": outage.message}}, status=outage.status
            )
        if outage.code == "disk_full" and (page := _live_page(request)):
            # As for any refusal, the page is drawn again with the reason. Messages travel in a cookie.
            messages.error(request, outage.message)
            return HttpResponseRedirect(page)
        # With no request, since drawing who is signed in would need the database.
        return HttpResponse(render_to_string("outage.html", {"outage": outage}), status=outage.status)


def _live_page(request: HttpRequest) -> str | None:
    """The page that sent this form in the background, if one did."""
    page = request.headers.get("Referer", "")
    background = request.method == "POST" and "text/html" not in request.headers.get("Accept", "")
    return page if background and url_has_allowed_host_and_scheme(page, request.get_host()) else None
