"""What the mission editor does alike in the library and in a campaign."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from missions.forms.editor import MissionEditor

_NEW_THINGS = {
    "profile": "missions:new_profile",
    "secondary": "missions:new_secondary",
    "import": "missions:import_units",
}


def errand(request: HttpRequest, editor: MissionEditor, here: str) -> str | None:
    """The editor can save, go off to make something that the mission lacks, and come back `here`."""
    then = request.POST.get("then", "")
    if then == "board":
        return reverse("missions:board", args=[editor.mission.pk], query={"next": here})
    return reverse(_NEW_THINGS[then], query={"next": here}) if then in _NEW_THINGS else None


def wants_preview(request: HttpRequest) -> bool:
    return "preview" in request.GET


def editor_page(request: HttpRequest, editor: MissionEditor, back: str) -> HttpResponse:
    template = "missions/_scaling.html" if wants_preview(request) else "missions/mission.html"
    return render(request, template, {"editor": editor, "back": back})
