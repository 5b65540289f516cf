from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.access import editable, master
from common.pages import posted, saved, way_back
from common.refusals import Refused
from missions.models import Mission
from missions.story import services, words
from missions.story.data import EarnedBy, Prize, PrizeKind
from missions.story.forms import PrizeEditor, StoryForm


def story_context(mission: Mission, form: StoryForm) -> dict[str, Any]:
    """For `missions/story/story.html`, which a campaign's page extends."""
    return {
        "mission": mission,
        "form": form,
        "kinds": words.KINDS,
        "marks": services.marks_in_library(mission.owner),
        "prizes": [
            (
                prize.key,
                words.name_of(prize),
                words.how_it_is_earned(prize),
                words.what_it_does(prize),
                prize.secret,
            )
            for prize in mission.story.prizes
        ],
    }


def after_saving(request: HttpRequest, mission: Mission, back: str) -> HttpResponse:
    """The page's buttons for prizes save it first, and then name a new prize's kind or a stored one's key."""
    here = request.get_full_path()
    if start := request.POST.get("new"):
        return redirect(reverse("missions:new_prize", args=[mission.pk], query={"kind": start, "next": here}))
    keys = [prize.key for prize in mission.story.prizes]
    if (key := request.POST.get("edit")) in keys:
        return redirect(reverse("missions:edit_prize", args=[mission.pk, key], query={"next": here}))
    if (key := request.POST.get("delete")) in keys:
        try:
            services.delete_prize(mission, str(key), mission.revision)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(here)
    return redirect(back)


def story(request: HttpRequest, pk: int) -> HttpResponse:
    mission = editable(request, Mission, pk)
    form, back = StoryForm(posted(request), mission), way_back(request, reverse("missions:edit", args=[pk]))
    if form.is_valid() and saved(
        request, form, lambda: services.save_story(mission, form.story(), form.cleaned_data["revision"])
    ):
        return after_saving(request, mission, back)
    return render(request, "missions/story/story.html", story_context(mission, form) | {"back": back})


def blank_prize(request: HttpRequest, key: str) -> Prize:
    """Of the kind that the address names. `crate` starts a fixed find."""
    kind = request.GET.get("kind", "")
    if kind == EarnedBy.CRATE:
        return Prize(key, PrizeKind.MODIFICATION, earned_by=EarnedBy.CRATE)
    if kind not in words.KINDS:
        raise Http404
    return Prize(key, PrizeKind(kind))


def prize(request: HttpRequest, pk: int, key: str = "") -> HttpResponse:
    mission = editable(request, Mission, pk)
    stored = {one.key: one for one in mission.story.prizes}
    if key and key not in stored:
        raise Http404
    start = stored[key] if key else blank_prize(request, services.new_key(mission))
    editor = PrizeEditor(posted(request), request.FILES or None, start, master(request), mission)
    back = way_back(request, reverse("missions:story", args=[pk]))

    def save() -> str:
        services.save_prize(mission, written := editor.prize(), editor.form.cleaned_data["revision"])
        return words.name_of(written)

    if editor.is_valid() and saved(request, editor.form, save):
        return redirect(back)
    context = {"editor": editor, "back": back, "of": mission, "kind": words.KINDS[start.kind]}
    return render(request, "missions/story/prize.html", context)
