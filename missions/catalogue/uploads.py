"""Loading the export from a page: the catalogue's own, or an import page that was given it."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import ngettext

from accounts.access import master, user_of
from common import child_process
from common.refusals import Refused
from jobs.imports import SMALL_BYTES
from missions.catalogue.files import MOST_BYTES, is_zip, looks_like_the_export
from missions.catalogue.services import load_catalogue


def load_and_report(request: HttpRequest, files: list[bytes]) -> None:
    """Raises `Refused` if the files are not the whole export."""
    large = any(map(is_zip, files)) or sum(map(len, files)) > SMALL_BYTES
    count, losses = child_process.run(load_catalogue, master(request), files, apart=large)
    news = ngettext(
        "Your catalogue has %(count)s datasheet.", "Your catalogue has %(count)s datasheets.", count
    )
    messages.success(request, news % {"count": count})
    for loss in losses:
        messages.warning(request, str(loss))


def loaded_as_catalogue(request: HttpRequest) -> bool:
    """Whether an import page's file was the whole export. The page reads or refuses any other."""
    if not (file := request.FILES.get("file")) or user_of(request).is_guest:
        return False
    data = file.read(MOST_BYTES + 1)
    file.seek(0)
    if not (is_zip(data) and looks_like_the_export(data)):
        return False
    try:
        load_and_report(request, [data])
    except Refused:
        return False
    return True
