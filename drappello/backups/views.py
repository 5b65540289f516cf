"""The Backups pages, for whoever runs the server."""

import asyncio
from collections.abc import AsyncIterator
from typing import BinaryIO, NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import owner_of
from accounts.setup import setup_path
from campaign.models import Stage
from drappello import sqlite
from drappello.backups import folder, making, pausing, restoring, retention, schedule, stale_forms
from drappello.backups.folder import Backup, Occasion
from drappello.backups.forms import UploadForm

BACKUPS_A_PAGE = 15
BLOCK_BYTES = 2**20


class Row(NamedTuple):
    backup: Backup
    reason: str

    @property
    def restorable(self) -> bool:
        return self.backup.occasion != Occasion.DAMAGE

    @property
    def deletable(self) -> bool:
        return self.backup.occasion not in retention.PRUNED


def _after(form: str, number: int, campaign: str) -> str:
    if form == Stage.Form.EPILOGUE:
        return _("After the epilogue of %(campaign)s") % {"campaign": campaign}
    return _("After stage %(number)s of %(campaign)s") % {"number": number, "campaign": campaign}


def _rows(backups: list[Backup]) -> list[Row]:
    stages = Stage.objects.filter(pk__in=[backup.stage for backup in backups if backup.stage])
    reasons = {
        pk: _after(form, number, campaign)
        for pk, form, number, campaign in stages.values_list("pk", "form", "number", "campaign__name")
    }
    return [
        Row(one, reasons.get(one.stage or 0) or str(one.occasion.label if one.occasion else one.path.stem))
        for one in backups
    ]


def _require_a_laptops_owner(request: HttpRequest) -> None:
    owner_of(request)
    if not folder.is_laptop():
        raise Http404


def _find(request: HttpRequest, name: str) -> Backup | None:
    _require_a_laptops_owner(request)
    return next((backup for backup in folder.backups() if backup.path.name == name), None)


def _back_with_error(request: HttpRequest, text: str) -> HttpResponse:
    messages.error(request, text)
    return redirect("backups:index")


def _gone(request: HttpRequest) -> HttpResponse:
    return _back_with_error(request, _("That backup is no longer there. Choose another."))


def _page(request: HttpRequest, form: UploadForm) -> HttpResponse:
    backups = folder.backups()
    page = Paginator(backups, BACKUPS_A_PAGE).get_page(request.GET.get("page"))
    latest = folder.latest()
    context = {
        "latest": latest and _rows([latest])[0],
        "failure": schedule.status.failure,
        "minutes": schedule.INTERVAL.seconds // 60,
        "page": page,
        "rows": _rows(list(page)),
        "total_size": sum(backup.size for backup in backups),
        "folder": folder.folder(),
        "form": form,
    }
    return render(request, "backups/index.html", context)


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    return _page(request, UploadForm()) if folder.is_laptop() else render(request, "backups/club.html")


@require_POST
def make(request: HttpRequest) -> HttpResponse:
    _require_a_laptops_owner(request)
    try:
        making.back_up(Occasion.MANUAL)
    except making.BackupFailed as error:
        return _back_with_error(request, _("The backup failed: %(reason)s") % {"reason": error})
    schedule.status.failure = None
    messages.success(request, _("The backup is made."))
    return redirect("backups:index")


def upload(request: HttpRequest) -> HttpResponse:
    """Adds an uploaded file to the list, and then asks whether to restore it."""
    _require_a_laptops_owner(request)
    if request.method != "POST":
        return redirect("backups:index")
    form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        file = form.cleaned_data["backup"]
        try:
            return redirect("backups:restore", restoring.receive(file.chunks(), file.size).name)
        except restoring.NotRestored as error:
            form.add_error("backup", str(error))
    return _page(request, form)


async def _blocks(file: BinaryIO) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a FileResponse whole into memory."""
    with file:
        while block := await asyncio.to_thread(file.read, BLOCK_BYTES):
            yield block


@require_safe
@never_cache
def download(request: HttpRequest, name: str) -> HttpResponseBase:
    backup = _find(request, name)
    if backup is None:
        return _gone(request)
    headers = {
        "Content-Type": "application/vnd.sqlite3",
        "Content-Length": backup.size,
        "Content-Disposition": content_disposition_header(True, f"drappello_{name}"),
        # Or GZipMiddleware would compress it in the event loop, and every live page would wait.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(_blocks(backup.path.open("rb")), headers=headers)


@require_POST
def delete(request: HttpRequest, name: str) -> HttpResponse:
    if backup := _find(request, name):
        try:
            sqlite.discard(backup.path)
        except OSError as error:
            reason = {"reason": error.strerror}
            return _back_with_error(request, _("The backup could not be deleted: %(reason)s") % reason)
    messages.success(request, _("The backup is deleted."))
    return redirect("backups:index")


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def restore(request: HttpRequest, name: str) -> HttpResponse:
    """Shows what a restore would change, or carries it out.

    `_restore` checks the CSRF token. A first click voids it, and a second must not read as a failure.
    """
    backup = _find(request, name)
    if request.method == "POST" and _restored_since(request):
        return _already_restored(request)
    if backup is None:
        return _gone(request)
    try:
        return _restore(request, backup) if request.method == "POST" else _ask(request, backup)
    except restoring.NotRestored as error:
        reason = str(error)
    except pausing.Busy:
        reason = _("Drappello is busy with something else. Try again in a minute.")
    return _back_with_error(request, _("That backup was not restored. %(reason)s") % {"reason": reason})


def _restored_since(request: HttpRequest) -> bool:
    return request.POST.get("mark", "") != stale_forms.mark()


def _already_restored(request: HttpRequest) -> HttpResponse:
    messages.info(request, _("A backup has been restored since that page was opened. Nothing more was done."))
    return redirect("campaign:list")


def _ask(request: HttpRequest, backup: Backup) -> HttpResponse:
    with restoring.staged(backup.path) as copy:
        preview = restoring.preview(copy)
    owner = owner_of(request)
    context = {
        "row": _rows([backup])[0],
        "changes": preview.changes,
        "keeps_access": preview.keeps_access,
        "signs_out": preview.backup.passwords.get(owner.pk) != owner.password,
        "owners": preview.backup.owners,
    }
    return render(request, "backups/restore.html", context)


@csrf_protect
def _restore(request: HttpRequest, backup: Backup) -> HttpResponse:
    with restoring.staged(backup.path) as copy, pausing.gate.alone():
        if _restored_since(request):
            return _already_restored(request)
        restoring.swap_in(copy)
    messages.success(request, _("The backup of %(time)s is restored.") % {"time": backup.when})
    # A backup with no account would leave nobody able to sign in.
    return redirect(setup_path() or "campaign:list")
