from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.veils import library_of
from campaign.access import judge_of, master_of, organiser_of, slot_in, stage_in
from campaign.models import PlannedMission
from campaign.models.story import chapter_title
from campaign.pages import number_in, page, picked, showing_refusals
from campaign.people.sharing import masters_of, others_things
from campaign.stages import planned_missions, services
from campaign.story import forks
from campaign.story.drawing import drawing
from campaign.story.road import Road
from common.pages import posted, way_back
from common.search import search
from missions.editing import edit
from missions.forms.editor import MissionEditor
from missions.forms.missions import USUAL_PARTY
from missions.models import Mission

TO_A_PAGE = 24


def _ends(in_order: list[PlannedMission]) -> dict[PlannedMission, dict[str, bool]]:
    """Whether each mission is the first of its chapter, the last of it, and the last of all."""
    chapters = [None, *(planned.chapter for planned in in_order), None]
    return {
        planned: {
            "first": before != planned.chapter,
            "last": after != planned.chapter,
            "final": after is None,
        }
        for planned, before, after in zip(in_order, chapters, chapters[2:], strict=False)
    }


@require_safe
def missions(request: HttpRequest, pk: int) -> HttpResponse:
    master = master_of(request, pk)
    campaign = master.campaign
    road = Road(campaign)
    progress = road.legs
    found = search(request.GET, progress, lambda one: (one.planned, one.planned.mission.primary), TO_A_PAGE)
    fits = planned_missions.fits(campaign, [one.planned for one in found.page.items if not one.won])
    ends = _ends([one.planned for one in progress])
    titles = dict(campaign.passages.filter(chapter__gt=0).values_list("chapter", "title"))
    onward = {stop.leg.planned: stop.onward for row in drawing(road).rows for stop in row}
    return page(
        request,
        master,
        "stages/missions",
        found=found,
        progress=[
            {
                "leg": one,
                "planned": one.planned,
                "fit": fits.get(one.planned),
                "onward": onward[one.planned],
                "heading": chapter_title(one.planned.chapter, titles.get(one.planned.chapter, "")),
            }
            | ends[one.planned]
            for one in found.page.items
        ],
        shared=others_things(master),
        next_planned=next(iter(road.open), None),
        number=services.next_number(campaign),
        library=library_of(master.user, Mission).exclude(pk__in=campaign.planned_missions.values("mission")),
    )


def edit_mission(request: HttpRequest, pk: int, planned: int | None = None) -> HttpResponse:
    """The library's editor, open to every master of a campaign that uses the mission."""
    master = master_of(request, pk)
    campaign, back = master.campaign, way_back(request, reverse("campaign:missions", args=[pk]))
    if planned is None:
        mission = Mission(owner=master.user, written_for=campaign.slots.serving().count() or USUAL_PARTY)
    else:
        mission = get_object_or_404(campaign.planned_missions, pk=planned).mission
    rules = campaign.house_rules
    editor = MissionEditor(
        posted(request), mission, rules.modules, masters_of(campaign), rules.round_limit, request.GET
    )
    return edit(
        request,
        editor,
        lambda save: reverse("campaign:edit_mission", args=[pk, planned_missions.write(campaign, save).pk]),
        back,
    )


@require_POST
def add_mission(request: HttpRequest, pk: int) -> HttpResponse:
    master = master_of(request, pk)
    with showing_refusals(request):
        planned_missions.add(master.campaign, picked(request, "mission", library_of(master.user, Mission)))
    return redirect("campaign:missions", pk)


@require_POST
def arrange(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = master_of(request, pk).campaign
    with showing_refusals(request):
        planned = picked(request, "leg", campaign.planned_missions.all())
        if "position" in request.POST:
            planned_missions.move(planned, number_in(request, "position"))
        elif "chapter" in request.POST:
            planned_missions.set_chapter(planned, number_in(request, "chapter"))
        elif "copy" in request.POST:
            planned_missions.copy(planned)
        elif "unlocked" in request.POST:
            forks.unlock(planned, unlocked=bool(number_in(request, "unlocked")))
        elif "remove" in request.POST:
            planned_missions.remove(planned)
        else:
            planned_missions.skip(planned, skipped=bool(number_in(request, "skipped")))
    return redirect(way_back(request, reverse("campaign:missions", args=[pk], query=request.GET)))


@require_POST
def start(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = judge_of(request, pk).campaign
    with showing_refusals(request):
        planned, number = (
            picked(request, "leg", campaign.planned_missions.all()),
            number_in(request, "number"),
        )
        return redirect(
            (services.record_from_paper if "paper" in request.POST else services.start)(planned, number)
        )
    return redirect(campaign)


@require_POST
def finish(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = judge_of(request, pk).campaign
    with showing_refusals(request):
        return redirect(services.open_epilogue(campaign, number_in(request, "number")))
    return redirect(campaign)


@require_POST
def discard(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    master = judge_of(request, pk)
    with showing_refusals(request):
        services.discard(stage_in(master, number))
    return redirect(master.campaign)


@require_POST
def send_in(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    master = organiser_of(request, pk)
    with showing_refusals(request):
        services.send_in(master, slot_in(master, number))
    return redirect(master.campaign.stages.open().first() or master.campaign)
