from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access import master
from accounts.veils import veils
from common import child_process
from common.pages import way_back
from common.paging import page_of
from common.search import query_in
from engine.data.commands import Role
from engine.views.units import view_sheet
from missions.catalogue.uploads import loaded_as_catalogue
from missions.importing.forms import Importer
from missions.importing.services import import_profiles
from missions.importing.template import FORMATS
from missions.models import EnemyProfile
from missions.search import profiles_matching
from rulebook.extras.display import on_sheet
from rulebook.extras.library import modules_of
from rulebook.extras.traits import ENEMY

PROFILES_TO_A_PAGE = 24
_FEW_UNITS = 50


def profiles(request: HttpRequest) -> HttpResponse:
    owner, query = master(request), query_in(request.GET)
    page = page_of(request.GET, profiles_matching(owner, query), PROFILES_TO_A_PAGE)
    modules, found = modules_of(owner), []
    for profile in EnemyProfile.objects.filter(pk__in=page.items).prefetch_related("weapons"):
        sheet = profile.to_engine("profile")
        found.append((profile, view_sheet(sheet, Role.ENEMY), on_sheet(ENEMY, sheet, modules)))
    context = {"found": found, "query": query, "page": page, "veils": veils(owner, EnemyProfile)}
    return render(request, "missions/profiles.html", context)


def report(request: HttpRequest, chosen: int, created: int) -> None:
    if created:
        news = ngettext("%(count)s sheet is imported.", "%(count)s sheets are imported.", created)
        messages.success(request, news % {"count": created})
    if known := chosen - created:
        news = ngettext("%(count)s sheet was already there.", "%(count)s sheets were already there.", known)
        messages.info(request, news % {"count": known})


def import_units(request: HttpRequest) -> HttpResponse:
    owner = master(request)
    if loaded_as_catalogue(request):
        return redirect("missions:catalogue")
    importer, back = Importer(request), way_back(request, reverse("missions:profiles"))
    if importer.choice and importer.choice.is_valid():
        chosen = importer.choice.chosen()
        created = child_process.run(import_profiles, owner, chosen, apart=len(chosen) > _FEW_UNITS)
        report(request, len(chosen), len(created))
        if not importer.show_those_waiting():
            return redirect(back)
    return render(request, "missions/importing/enemies.html", {"importer": importer, "back": back})


def template(request: HttpRequest, extension: str) -> HttpResponse:
    """Downloads the spreadsheet template. Anybody may, since a second master can be a guest."""
    if extension not in FORMATS:
        raise Http404
    write, content_type = FORMATS[extension]
    stem = _("sheets")
    disposition = f'attachment; filename="drappello-{stem}.{extension}"'
    return HttpResponse(write(), content_type=content_type, headers={"Content-Disposition": disposition})
