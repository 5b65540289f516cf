import msgspec
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import editable
from common.pages import posted, saved, way_back
from missions.boards import data, palette
from missions.boards.drawing import draw, draw_canvas
from missions.boards.forms import BoardForm, read_draft
from missions.boards.services import renumbered, save_board, stored_board
from missions.boards.words import entries, fault_of
from missions.models import Mission
from missions.party_fit import fit


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    mission = editable(request, Mission, pk)
    back = way_back(request, reverse("missions:edit", args=[pk]))
    form = BoardForm(posted(request))
    if "remove" in request.POST:
        del form.fields["board"]
    if form.is_valid():
        board, edited = form.cleaned_data.get("board"), form.cleaned_data["revision"]
        if saved(request, form, lambda: save_board(mission, board, edited)):
            after = Mission.objects.get(pk=pk)
            for note in (*renumbered(mission, after), *fit(after).notes):
                messages.warning(request, note)
            return redirect(back)
    stored = stored_board(mission)
    revision = form.cleaned_data.get("revision", mission.revision) if form.draft else mission.revision
    context = {
        "mission": mission,
        "back": back,
        "form": form,
        "revision": revision,
        "stale": revision != mission.revision,
        "stored_map": draw(stored, secrets=True) if stored and revision != mission.revision else "",
        "board": msgspec.json.encode(form.draft or stored or palette.EMPTY).decode(),
        "palette": palette.buttons(),
        "limits": palette.LIMITS,
    }
    return render(request, "missions/boards/editor.html", context)


@require_POST
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    """Draws what the editor holds, and saves nothing."""
    editable(request, Mission, pk)
    try:
        draft = read_draft(request.POST.get("board", ""))
    except ValidationError as error:
        return JsonResponse({"problem": error.messages[0]}, status=400)
    return JsonResponse(
        {
            "canvas": draw_canvas(draft),
            "maps": [draw(draft, secrets=secrets) for secrets in (True, False) if "maps" in request.POST],
            "titles": [(entry.place, entry.title) for entry in entries(draft)],
            "problem": fault_of(draft),
        }
    )


def setup_map(request: HttpRequest, pk: int) -> HttpResponse:
    mission = editable(request, Mission, pk)
    if not (board := data.board_of(mission)):
        return redirect("missions:board", pk)
    secrets = "players" not in request.GET
    context = {
        "mission": mission,
        "secrets": secrets,
        "map": draw(board, secrets=secrets),
        "sheet": draw(board, secrets=secrets, columns=2),
    }
    return render(request, "missions/boards/map.html", context)
