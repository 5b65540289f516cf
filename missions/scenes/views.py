from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.access import editable, master
from common.pages import posted, saved, way_back
from common.refusals import Refused
from missions.models import Mission
from missions.scenes import presets, services
from missions.scenes.editor import SceneEditor
from missions.scenes.script import script_of
from rulebook.scenes import sentences_of


def scenes(request: HttpRequest, pk: int) -> HttpResponse:
    mission = editable(request, Mission, pk)
    if request.method == "POST":
        revision = request.POST.get("revision", "")[:9]
        change, key = (
            (services.move_up, up)
            if (up := request.POST.get("up"))
            else (services.delete_scene, request.POST.get("delete", ""))
        )
        try:
            change(mission, key, int(revision) if revision.isdecimal() else -1)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(request.get_full_path())
    context = {
        "mission": mission,
        "sentences": sentences_of(services.table_with(mission, script_of(mission))),
        "presets": presets.NAMES,
        "back": way_back(request, reverse("missions:edit", args=[pk])),
    }
    return render(request, "missions/scenes/list.html", context)


def edit(request: HttpRequest, pk: int, key: str = "") -> HttpResponse:
    mission, start = editable(request, Mission, pk), request.GET.get("preset", "")
    editor = SceneEditor(posted(request), request.FILES or None, master(request), mission, key, start)
    if "preview" in request.GET:
        return render(request, "missions/scenes/_preview.html", {"editor": editor})
    back = way_back(request, reverse("missions:scenes", args=[pk]))
    if editor.is_valid() and saved(request, editor.form, editor.save):
        return redirect(back)
    return render(request, "missions/scenes/scene.html", {"editor": editor, "back": back})
