from collections.abc import Sequence
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from accounts.access import editable, master
from accounts.models import User
from common.pages import show_refusal, way_back
from common.paging import page_of
from common.refusals import Refused
from common.search import query_in
from missions.catalogue.army_lists import match_army_list
from missions.catalogue.pasted_list import keep
from missions.importing.services import import_profiles
from missions.models import EnemyProfile, Mission
from missions.notation.blocks import MOST_SHEETS
from missions.notation.box import Box
from missions.notation.offers import TypedOffer, stem_of
from missions.notation.writing import copy_of
from missions.search import profiles_matching
from rulebook import keywords
from rulebook.extras.library import modules_of


def report(request: HttpRequest, offers: Sequence[TypedOffer], created: int) -> None:
    if created:
        news = ngettext("%(count)s sheet is saved.", "%(count)s sheets are saved.", created)
        messages.success(request, news % {"count": created})
    if known := len(offers) - created:
        news = ngettext("%(count)s sheet was already there.", "%(count)s sheets were already there.", known)
        messages.info(request, news % {"count": known})
    keywords.warn(request, (keyword for offer in offers for keyword in keywords.named_by(offer.sheet)))


def list_in_catalogue(box: Box, owner: User) -> str:
    """The address at which the owner's catalogue shows the units of a pasted army list, if it has any."""
    matches = match_army_list(owner, box.text) if box.is_army_list else None
    return box.catalogue + keep(box.request, box.text) if matches and matches.found else ""


def _namesakes(owner: User, offers: Sequence[TypedOffer]) -> list[EnemyProfile]:
    library = EnemyProfile.objects.filter(owner=owner)
    stems = {stem_of(offer.model.name) for offer in offers}
    alike = [pk for pk, name in library.values_list("pk", "name") if stem_of(name) in stems]
    return list(library.filter(pk__in=alike).prefetch_related("weapons"))


def _back_with(request: HttpRequest, back: str, offers: Sequence[TypedOffer]) -> str:
    """The mission editor is told of each enemy, new or not, so that a second tap brings back the same."""
    if request.GET.get("made") != "profile":
        return back
    sheets = {profile.pk: profile.to_engine("") for profile in _namesakes(master(request), offers)}
    found = (next((pk for pk in sheets if offer.is_the_same_as(sheets[pk])), None) for offer in offers)
    made = urlencode({"profile": list(filter(None, found))}, doseq=True)
    return f"{back}{'&' if '?' in back else '?'}{made}"


def type_enemies(request: HttpRequest) -> HttpResponse:
    owner, back = master(request), way_back(request, reverse("missions:profiles"))
    box = Box(
        request,
        lambda offers: [profile.to_engine("") for profile in _namesakes(owner, offers)],
        catalogue=reverse("missions:catalogue"),
    )
    if box.wants_a_preview:
        return box.preview()
    if address := list_in_catalogue(box, owner):
        return redirect(address)
    query = {"made": "profile"} if request.GET.get("made") == "profile" else {}
    if box.is_valid():
        try:
            report(request, box.complete, len(import_profiles(owner, box.complete)))
        except Refused as refusal:
            show_refusal(box.form, refusal)
        else:
            back = _back_with(request, back, box.complete)
            if not box.keep_those_waiting():
                return redirect(back)
    context = {"box": box, "back": back, "query": urlencode({"next": back, **query})}
    return render(request, "missions/notation/enemies.html", context)


def _lines(request: HttpRequest, title: str, ids: Sequence[int], back: str, **more: object) -> HttpResponse:
    profiles = EnemyProfile.objects.prefetch_related("weapons").in_bulk(ids)
    copy = copy_of((profiles[pk] for pk in ids if pk in profiles), modules_of(master(request)))
    context = {"title": title, "copy": copy, "back": way_back(request, back), **more}
    return render(request, "missions/notation/lines.html", context)


@require_safe
def enemy_lines(request: HttpRequest, pk: int) -> HttpResponse:
    profile = editable(request, EnemyProfile, pk)
    return _lines(request, profile.name, [profile.pk], reverse("missions:profiles"))


@require_safe
def library_lines(request: HttpRequest) -> HttpResponse:
    """The whole library, or what its search has found. A page holds as many sheets as one paste may."""
    query = query_in(request.GET)
    page = page_of(request.GET, profiles_matching(master(request), query), MOST_SHEETS)
    return _lines(request, _("Enemies"), page.items, reverse("missions:profiles"), page=page, query=query)


@require_safe
def mission_lines(request: HttpRequest, pk: int) -> HttpResponse:
    mission = editable(request, Mission, pk)
    ids = [
        *mission.waves.values_list("profile", flat=True),
        *mission.allies.values_list("profile", flat=True),
    ]
    return _lines(request, mission.name, list(dict.fromkeys(ids)), reverse("missions:index"))
