from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import editable, master
from accounts.library_views import copy_view, delete_view
from accounts.veils import library_of, veils
from common.pages import name_is_free, posted, saved, way_back
from common.paging import page_of
from common.search import query_in, search
from missions import services
from missions.editing import back_with, edit
from missions.forms.editor import MissionEditor
from missions.forms.missions import USUAL_PARTY
from missions.forms.profiles import ProfileEditor
from missions.forms.secondaries import SecondaryForm
from missions.goals import describe
from missions.models import EnemyProfile, Mission, Secondary
from missions.search import missions_matching
from missions.starter import create_missions
from rulebook import keywords
from rulebook.extras.library import modules_of

TO_A_PAGE = 24


def index(request: HttpRequest) -> HttpResponse:
    query = query_in(request.GET)
    page = page_of(request.GET, missions_matching(master(request), query), TO_A_PAGE)
    missions = Mission.objects.filter(pk__in=page.items).select_related("deck")
    context = {"missions": missions.prefetch_related("waves__profile"), "page": page, "query": query}
    return render(request, "missions/index.html", context | {"veils": veils(master(request), Mission)})


def secondaries(request: HttpRequest) -> HttpResponse:
    library = library_of(master(request), Secondary)
    found = search(request.GET, library, lambda one: (one.name, one.text, describe(one.task)), TO_A_PAGE)
    shown = [(one, describe(one.task)) for one in found.page.items]
    context = {"secondaries": shown, "page": found.page, "query": found.query}
    return render(
        request, "missions/secondaries.html", context | {"veils": veils(master(request), Secondary)}
    )


@require_POST
def add_starter(request: HttpRequest) -> HttpResponse:
    create_missions(master(request))
    return redirect("missions:index")


def edit_mission(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    mission = (
        editable(request, Mission, pk)
        if pk is not None
        else Mission(owner=master(request), written_for=USUAL_PARTY)
    )
    editor = MissionEditor(posted(request), mission, modules_of(master(request)), made=request.GET)
    back = way_back(request, reverse("missions:index"))
    return edit(
        request, editor, lambda save: reverse("missions:edit", args=[save().pk], query={"next": back}), back
    )


def edit_profile(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    user, profile = master(request), editable(request, EnemyProfile, pk)
    editor = ProfileEditor(posted(request), profile, modules_of(user), request.FILES or None, user)
    back = way_back(request, reverse("missions:profiles"))
    if (
        editor.is_valid()
        and name_is_free(editor.form, editor.profile)
        and saved(request, editor.form, editor.save)
    ):
        keywords.warn(request, keywords.named_by(editor.profile.to_engine("")))
        return back_with(request, back, editor.profile)
    return render(request, "missions/profile.html", {"editor": editor, "back": back})


def edit_secondary(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    form = SecondaryForm(posted(request), editable(request, Secondary, pk))
    back = way_back(request, reverse("missions:secondaries"))
    if form.is_valid() and name_is_free(form, form.secondary) and saved(request, form, form.save):
        keywords.warn(request, [form.task().keyword], enemies_only=True)
        return back_with(request, back, form.secondary)
    return render(request, "missions/secondary.html", {"form": form, "back": back})


copy_mission = copy_view(Mission, services.copy_mission, "missions:edit")
delete_mission = delete_view(Mission, services.delete_mission, "missions:index")
copy_profile = copy_view(EnemyProfile, services.copy_profile, "missions:edit_profile")
delete_profile = delete_view(EnemyProfile, services.delete_profile, "missions:profiles")
delete_secondary = delete_view(Secondary, services.delete_secondary, "missions:secondaries")
