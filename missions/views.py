from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import editable, master
from accounts.library_views import copy_view, delete_view
from common.pages import name_is_free, posted, saved, way_back
from common.paging import page_of
from missions import services
from missions.editing import back_with, edit
from missions.forms.editor import MissionEditor
from missions.forms.missions import USUAL_PARTY
from missions.forms.profiles import ProfileEditor
from missions.forms.secondaries import SecondaryForm
from missions.goals import describe
from missions.models import EnemyProfile, Mission, Secondary
from missions.starter import create_missions
from rulebook import keywords
from rulebook.extras.library import modules_of


def _index(section: str = "") -> str:
    return reverse("missions:index", fragment=section or None)


def index(request: HttpRequest) -> HttpResponse:
    owner = master(request)
    missions = page_of(request.GET, Mission.objects.filter(owner=owner).values_list("pk", flat=True), 24)
    secondaries = page_of(request.GET, Secondary.objects.filter(owner=owner), 40, "secondaries")
    context = {
        "missions": Mission.objects.filter(pk__in=missions.items)
        .select_related("deck")
        .prefetch_related("waves__profile"),
        "profiles": EnemyProfile.objects.filter(owner=owner).count(),
        "secondaries": [(one, describe(one.task)) for one in secondaries.items],
        "pages": {"missions": missions, "secondaries": secondaries},
    }
    return render(request, "missions/index.html", context)


@require_POST
def add_starter(request: HttpRequest) -> HttpResponse:
    create_missions(master(request))
    return redirect(_index())


def edit_mission(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    mission = (
        editable(request, Mission, pk)
        if pk is not None
        else Mission(owner=master(request), written_for=USUAL_PARTY)
    )
    editor = MissionEditor(posted(request), mission, modules_of(master(request)), made=request.GET)
    back = way_back(request, _index())
    return edit(
        request, editor, lambda save: reverse("missions:edit", args=[save().pk], query={"next": back}), back
    )


def edit_profile(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    editor = ProfileEditor(posted(request), editable(request, EnemyProfile, pk), modules_of(master(request)))
    back = way_back(request, reverse("missions:profiles"))
    if (
        editor.is_valid()
        and name_is_free(editor.form, editor.profile)
        and saved(request, editor.form, editor.save)
    ):
        keywords.warn(request, keywords.named_by(editor.profile.to_engine("").weapons))
        return back_with(request, back, editor.profile)
    return render(request, "missions/profile.html", {"editor": editor, "back": back})


def edit_secondary(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    form = SecondaryForm(posted(request), editable(request, Secondary, pk))
    back = way_back(request, _index("secondaries"))
    if form.is_valid() and name_is_free(form, form.secondary) and saved(request, form, form.save):
        keywords.warn(request, [form.task().keyword])
        return back_with(request, back, form.secondary)
    return render(request, "missions/secondary.html", {"form": form, "back": back})


copy_mission = copy_view(Mission, services.copy_mission, "missions:edit")
delete_mission = delete_view(Mission, services.delete_mission, "missions:index")
copy_profile = copy_view(EnemyProfile, services.copy_profile, "missions:edit_profile")
delete_profile = delete_view(EnemyProfile, services.delete_profile, "missions:profiles")
delete_secondary = delete_view(Secondary, services.delete_secondary, "missions:index", "secondaries")
