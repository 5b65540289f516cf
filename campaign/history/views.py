from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from battles import log
from campaign.access import judge_of, member_of, slot_in, stage_in
from campaign.history import services, timeline
from campaign.history.careers import standing
from campaign.history.exports import formats_for
from campaign.models.stages import ACCOUNT_LENGTH
from campaign.pages import at_field, page
from campaign.party.roster import portrait_url
from campaign.story.journal import reader_of
from characters.careers import CareerStage
from characters.regions import awards_region
from common import prose
from common.forms.fields import ProseField
from common.paging import page_of
from common.regions import Region, embedded
from common.search import search

LINES_TO_A_PAGE = 1500
CAREER_STAGES_TO_A_PAGE = 20


class AccountForm(forms.Form):
    account = ProseField(
        label=_("The master’s account"),
        help_text=_(
            "Every player can read it. You can use **bold**, *italics*, # headings, - lists and > quotations."
        ),
        max_length=ACCOUNT_LENGTH,
        rows=14,
    )
    seen = forms.CharField(required=False, widget=forms.HiddenInput)


@require_safe
def history(request: HttpRequest, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    book = timeline.timeline(member, request.GET)
    portraits = {slot.key: portrait_url(slot) for slot in book.slots}
    return page(
        request, member, "history/history", book=book, portraits=portraits, formats=formats_for(member)
    )


@require_safe
def whole_log(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    stage = stage_in(member, number)
    if stage.battle is None:
        raise Http404
    story = log.stories([stage.battle.pk])[stage.battle.pk]
    lines = page_of(request.GET, story.lines_for_a_screen(reader_of(member)), LINES_TO_A_PAGE)
    return page(request, member, "history/log", stage=stage, lines=lines.items, page=lines)


def _words(stage: CareerStage) -> list[object]:
    fought = stage.fought
    told = [fought.mission, fought.campaign, fought.outing.best, fought.outing.blow or ""]
    return [*told, *(one.name for one in stage.earned)]


@require_safe
def career(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    slot = slot_in(member, number)
    own = standing(slot)
    found = search(request.GET, own.career.stages[::-1], _words, CAREER_STAGES_TO_A_PAGE)
    parts = [(own.title(part), part.totals) for part in own.career.parts]
    stages = [(one, one.fought.began == member.campaign.created_at) for one in found.page.items]

    def drawn(name: str, /, **value: object) -> str:
        return embedded(request, Region(name, f"campaign/history/_{name}.html", **value))

    return page(
        request,
        member,
        "history/career",
        slot=slot,
        portrait=portrait_url(slot),
        standing=own,
        found=found,
        awards=embedded(request, awards_region(slot.character)),
        totals=drawn("totals", totals=own.career.totals, parts=parts),
        stages=drawn("outings", stages=stages, campaign=pk),
        dice=drawn("luck", name=str(slot), thrown=sorted(own.career.dice.items())),
    )


@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = judge_of(request, pk)
    stage = stage_in(member, number)
    version = services.version_of(stage.account)
    form = AccountForm(request.POST or None, initial={"account": stage.account, "seen": version})
    preview = newer = ""
    if form.is_valid():
        typed, seen = form.cleaned_data["account"], form.cleaned_data["seen"]
        if "preview" in request.POST:
            preview = prose.html(typed)
        else:
            with at_field(form, "account"):
                services.write_account(stage, typed, seen)
                messages.success(request, _("Your account of the stage is saved."))
                return redirect(timeline.address_of(stage))
            # The writer now has the newer text before them, so saving again replaces it.
            newer, form.data = prose.html(stage.account), {"account": typed, "seen": version}
    return page(request, member, "history/account", stage=stage, form=form, preview=preview, newer=newer)
