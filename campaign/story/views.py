from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import master_of, member_of
from campaign.models import Campaign, Passage, PlannedMission
from campaign.pages import number_in, page, picked, picked_or_none, showing_refusals
from campaign.stages.points import track
from campaign.story import marks, passages, pictures
from campaign.story.addresses import for_members
from campaign.story.forks import WaysForm
from campaign.story.journal import journal, reader_of
from campaign.story.overview import leaves
from common.forms.fields import NameField
from common.pages import posted, saved, way_back
from common.search import search
from common.validation import clean_field
from missions.pictures.services import response
from missions.story.forms import StoryForm
from missions.story.services import save_story
from missions.story.views import after_saving, story_context

Kind = Passage.Kind
ENTRIES_TO_A_PAGE = 30


@require_safe
def story(request: HttpRequest, pk: int) -> HttpResponse:
    master = master_of(request, pk)
    campaign = master.campaign
    written = list(campaign.passages.select_related("reader__character"))
    return page(
        request,
        master,
        "story/story",
        **{kind.value + "s": [one for one in written if one.kind == kind] for kind in Kind},
        marks=list(marks.known(campaign).items()),
        party=campaign.slots.serving().select_related("character"),
        track=track(campaign),
    )


@require_safe
def read_journal(request: HttpRequest, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    told = leaves(member.campaign, journal(member.campaign, reader_of(member)), for_members(pk))
    found = search(
        request.GET, told[::-1], lambda leaf: (leaf.entry.title, leaf.entry.text), ENTRIES_TO_A_PAGE
    )
    return page(request, member, "journal/journal", found=found)


def _blank(request: HttpRequest, campaign: Campaign) -> Passage:
    kind = request.GET.get("kind", "")
    if kind not in passages.KINDS:
        raise Http404
    last = campaign.passages.aggregate(last=Max("chapter"))["last"] or 0
    title = campaign.name if kind == Kind.PREMISE else ""
    return Passage(campaign=campaign, kind=kind, title=title, chapter=last + 1 if kind == Kind.CHAPTER else 0)


def edit_passage(request: HttpRequest, pk: int, passage: int | None = None) -> HttpResponse:
    master = master_of(request, pk)
    campaign = master.campaign
    written = (
        _blank(request, campaign) if passage is None else get_object_or_404(campaign.passages, pk=passage)
    )
    form = passages.PassageForm(posted(request), request.FILES or None, written, master.user)
    back = way_back(request, reverse("campaign:the_story", args=[pk]))
    if form.is_valid() and saved(request, form, form.save):
        return redirect(back)
    context = {"form": form, "back": back, "campaign": campaign, "kind": passages.KINDS[Kind(written.kind)]}
    return render(request, "campaign/story/passage.html", context)


@require_POST
def change(request: HttpRequest, pk: int) -> HttpResponse:
    """Each button names the value that it sets, so pressing it twice is the same as once."""
    campaign = master_of(request, pk).campaign
    with showing_refusals(request):
        if "spotlight" in request.POST:
            passages.spotlight(campaign, request.POST["spotlight"])
        elif "mark" in request.POST:
            name = clean_field(NameField(label=_("The fact")), campaign.name, request.POST["mark"])
            marks.set_mark(campaign, name, on=bool(number_in(request, "on")))
        elif "show" in request.POST:
            reader = picked_or_none(request, "reader", campaign.slots.all())
            passages.show(picked(request, "show", campaign.passages.all()), reader)
        elif "hide" in request.POST:
            passages.hide(picked(request, "hide", campaign.passages.all()))
        else:
            passages.delete(picked(request, "delete", campaign.passages.all()))
    return redirect(way_back(request, reverse("campaign:the_story", args=[pk])))


def _also_in(leg: PlannedMission) -> bool:
    """Whether another campaign that goes on has the same mission."""
    others = Campaign.objects.filter(planned_missions__mission=leg.mission_id, finished=False)
    return others.exclude(pk=leg.campaign_id).exists()


def mission_story(request: HttpRequest, pk: int, planned: int) -> HttpResponse:
    """The library's page for a mission's story, with where each result leads in this campaign."""
    campaign = master_of(request, pk).campaign
    leg = get_object_or_404(campaign.planned_missions, pk=planned)
    mission, back = leg.mission, way_back(request, reverse("campaign:missions", args=[pk]))
    form, ways, begun = StoryForm(posted(request), mission), WaysForm(posted(request), leg), list[Passage]()

    @transaction.atomic
    def save() -> object:
        begun[:] = ways.save()
        return save_story(mission, form.story(), form.cleaned_data["revision"])

    if not (all([form.is_valid(), ways.is_valid()]) and saved(request, form, save)):
        context = story_context(mission, form) | {"ways": ways, "back": back, "also_in": _also_in(leg)}
        return render(request, "campaign/story/mission.html", context)
    onward = after_saving(request, mission, back)
    for ending in reversed(begun):
        onward = redirect(
            reverse("campaign:edit_passage", args=[pk, ending.pk], query={"next": onward["Location"]})
        )
    if begun:
        messages.info(request, _("Now write the ending."))
    return onward


@require_safe
def picture(request: HttpRequest, pk: int, tag: str) -> HttpResponse:
    return response(tag, allowed=pictures.may_see(member_of(request, pk), tag))


@login_not_required
@require_safe
def screen_picture(request: HttpRequest, token: str, tag: str) -> HttpResponse:
    return response(tag, allowed=pictures.is_public(get_object_or_404(Campaign, screen=token), tag))
