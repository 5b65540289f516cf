from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access import master
from common import child_process
from common.pages import posted
from common.refusals import Refused, listed
from jobs.imports import SMALL_BYTES
from missions.packs import files
from missions.packs.forms import ExportForm, ImportForm
from missions.packs.services import Imported, export_pack, import_pack

_FEW_MISSIONS = 30


def _page(request: HttpRequest, exporting: ExportForm, importing: ImportForm) -> HttpResponse:
    limits = {"megabytes": files.MOST_MEGABYTES, "most": files.MOST_MISSIONS}
    return render(request, "missions/packs.html", {"exporting": exporting, "importing": importing, **limits})


def _report(request: HttpRequest, imported: Imported) -> None:
    if added := imported.added:
        wording = ngettext(
            "Imported %(count)s mission: %(names)s.", "Imported %(count)s missions: %(names)s.", len(added)
        )
        messages.success(request, wording % {"count": len(added), "names": listed(added)})
    if imported.already_there:
        messages.info(
            request, _("Already among your missions: %(names)s.") % {"names": listed(imported.already_there)}
        )


def packs(request: HttpRequest) -> HttpResponse:
    owner = master(request)
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        upload = form.cleaned_data["pack"]
        try:
            data = upload.read(files.MOST_BYTES + 1)
            _report(request, child_process.run(import_pack, owner, data, apart=len(data) > SMALL_BYTES))
        except Refused as refusal:
            words = {"file": upload.name, "reason": refusal}
            form.add_error("pack", _("Nothing was imported from “%(file)s”. %(reason)s") % words)
        else:
            return redirect("missions:index")
    return _page(request, ExportForm(None, owner), form)


def export(request: HttpRequest) -> HttpResponse:
    form = ExportForm(request.GET, master(request))
    if form.is_valid():
        missions = list(form.cleaned_data["missions"])
        try:
            data = child_process.run(export_pack, missions, apart=len(missions) > _FEW_MISSIONS)
        except Refused as refusal:
            form.add_error("missions", str(refusal))
        else:
            name = f"{slugify(missions[0].name) or 'drappello'}.pack.json"
            headers = {"Content-Disposition": content_disposition_header(True, name)}
            return HttpResponse(data, content_type="application/json", headers=headers)
    return _page(request, form, ImportForm())
