from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import master, owned
from common import child_process
from common.paper import Pdf, nothing_to_print, pdf_response
from missions.models import EnemyProfile, Mission
from missions.needs.gathering import needs_of_mission
from missions.printing import briefings
from missions.printing.enemies import print_enemies
from missions.printing.kit.pages import Kit, kit_response
from missions.printing.kit.pictures import likenesses_in
from missions.search import profiles_matching
from rulebook.extras.library import modules_of
from rulebook.extras.traits import Modules

_FEW_PROFILES = 24


def briefing(request: HttpRequest, pk: int) -> HttpResponse:
    mission = owned(request, Mission, pk)
    return pdf_response(request, briefings.print_for_players(mission), mission.name)


def masters_briefing(request: HttpRequest, pk: int) -> HttpResponse:
    mission = owned(request, Mission, pk)
    pdf = briefings.print_for_master(mission, modules=modules_of(master(request)))
    return pdf_response(request, pdf, f"{mission.name} {_('Master')}")


def kit(request: HttpRequest, pk: int) -> HttpResponse:
    mission = owned(request, Mission, pk)
    players, masters = (needs_of_mission(mission, secrets=secrets) for secrets in (False, True))
    whole = Kit(mission.name, likenesses_in(mission), players, masters)
    return kit_response(request, whole, reverse("missions:index"))


def _cards_of(ids: list[int], modules: Modules) -> Pdf:
    profiles = EnemyProfile.objects.prefetch_related("weapons").in_bulk(ids)
    return print_enemies(_("Enemy cards"), (profiles[pk] for pk in ids if pk in profiles), modules)


def enemies(request: HttpRequest) -> HttpResponse:
    """The whole library, or what its search has found."""
    owner = master(request)
    if not (found := profiles_matching(owner, request.GET.get("q", ""))):
        return nothing_to_print(request, "missions:profiles")
    pdf = child_process.run(_cards_of, found, modules_of(owner), apart=len(found) > _FEW_PROFILES)
    return pdf_response(request, pdf, _("Enemy cards"))
