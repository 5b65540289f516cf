from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from characters.modules.library import modules_of
from characters.search import matches
from missions.models import EnemyProfile, Mission
from missions.printing import briefings
from missions.printing.enemies import print_enemies
from stratagems.pages import master, owned
from stratagems.paper import nothing_to_print, pdf_response


def briefing(request: HttpRequest, pk: int) -> HttpResponse:
    mission = owned(request, Mission, pk)
    return pdf_response(briefings.print_for_players(mission), mission.name)


def masters_briefing(request: HttpRequest, pk: int) -> HttpResponse:
    mission = owned(request, Mission, pk)
    pdf = briefings.print_for_master(mission, modules=modules_of(master(request)))
    return pdf_response(pdf, f"{mission.name} {_('Master')}")


def enemies(request: HttpRequest) -> HttpResponse:
    """The whole library, or what its search has found."""
    library = EnemyProfile.objects.filter(owner=master(request)).prefetch_related("weapons")
    query = request.GET.get("q", "").strip()
    found = [one for one in library if matches(query, one.name, one.keywords, *one.weapons.all())]
    if not found:
        return nothing_to_print(request, "missions:profiles")
    return pdf_response(print_enemies(_("Enemy cards"), found, modules_of(master(request))), _("Enemy cards"))
