"""What the mission editor does alike in the library and in a campaign."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from common.owned import Reusable
from common.pages import name_is_free, say_saved, show_refusal
from common.refusals import Refused
from missions.forms.editor import MissionEditor
from missions.models import Mission
from missions.party_fit import fit

# Saves a mission by the function given, and returns the address of its editor.
Keep = Callable[[Callable[[], Mission]], str]

# The editor can go off to make something that the mission lacks, and come back.
_ERRANDS = {
    "board": "missions:board",
    "scenes": "missions:scenes",
    "profile": "missions:type_enemies",
    "secondary": "missions:new_secondary",
    "import": "missions:import_units",
}


def back_with(request: HttpRequest, back: str, thing: Reusable) -> HttpResponse:
    """Returns to the mission editor, with the id of what was just made in the address."""
    if not (made := request.GET.get("made")) or made not in _ERRANDS:
        return redirect(back)
    return redirect(f"{back}{'&' if '?' in back else '?'}{made}={thing.pk}")


def _errand(then: str, mission: Mission, **query: str) -> HttpResponse:
    query |= {"made": then} if then in ("profile", "secondary") else {}
    args = [mission.pk] if then in ("board", "scenes") else []
    return redirect(reverse(_ERRANDS[then], args=args, query=query))


def _submit(request: HttpRequest, editor: MissionEditor, keep: Keep, back: str) -> HttpResponse | None:
    then, mission = request.POST.get("then", ""), editor.mission
    if editor.is_valid() and name_is_free(editor.form, mission):
        here = keep(editor.save)
        say_saved(request, mission)
        for note in fit(mission).notes:
            messages.warning(request, note)
        if then == "story":
            # The library's editor and a campaign's each have their story one step further down.
            return redirect(f"{here.partition('?')[0]}story/?{urlencode({'next': here})}")
        return _errand(then, mission, next=here) if then in _ERRANDS else redirect(back)
    # Scenes name the mission's enemies and markers, so those must be saved first.
    if then not in _ERRANDS or then == "scenes":
        return None
    # The errand is for the very thing that is missing. The browser keeps the form meanwhile: see drafts.js.
    here = keep(editor.save_outline) if then == "board" and not mission.pk else request.get_full_path()
    messages.info(
        request, _("The mission is not complete yet. What you wrote will be there when you go back.")
    )
    return _errand(then, mission, next=here, draft=here.partition("?")[0])


def edit(request: HttpRequest, editor: MissionEditor, keep: Keep, back: str) -> HttpResponse:
    if "preview" in request.GET:
        return render(request, "missions/_scaling.html", {"editor": editor})
    try:
        if response := _submit(request, editor, keep, back):
            return response
    except Refused as refusal:
        show_refusal(editor.form, refusal)
    return render(request, "missions/mission.html", {"editor": editor, "back": back})
