from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec.structs import asdict

from campaign.access import member_of, slot_in
from campaign.models import Member, PartySlot
from campaign.pages import at_field, one_line, page, picked, showing_refusals
from campaign.party import personal
from characters.personal_forms import PortraitForm, StoryForm
from characters.portraits import Frame
from characters.services.sheets import framing_of
from common.pages import posted, say_saved

shows_and_takes = require_http_methods(["GET", "HEAD", "POST"])


def _own(request: HttpRequest, pk: int, number: int) -> tuple[Member, PartySlot]:
    member = member_of(request, pk)
    slot = slot_in(member, number)
    if not personal.may_write(member, slot):
        raise Http404
    return member, slot


@shows_and_takes
def portrait(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member, slot = _own(request, pk, number)
    if "remove" in request.POST:
        with showing_refusals(request):
            personal.remove_portrait(slot)
        return redirect(slot)
    framing = framing_of(slot.character)
    initial = asdict(framing.frame if framing else Frame())
    form = PortraitForm(posted(request), request.FILES or None, initial=initial)
    if form.is_valid():
        with at_field(form, "picture"):
            personal.frame_portrait(slot, form.frame(), form.cleaned_data["picture"])
            messages.success(request, _("The portrait is saved."))
            return redirect(slot)
    return page(request, member, "party/portrait", slot=slot, form=form)


@require_safe
def whole_picture(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """What lies outside the frame is only for whoever may frame it."""
    _member, slot = _own(request, pk, number)
    jpeg = personal.whole_picture(slot.character)
    if jpeg is None:
        raise Http404
    return HttpResponse(jpeg, content_type="image/jpeg", headers={"Cache-Control": "private, no-store"})


@shows_and_takes
def story(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member, slot = _own(request, pk, number)
    stored = {"biography": slot.character.biography, "notes": slot.character.notes}
    version = personal.story_version(**stored)
    form = StoryForm(posted(request), initial=stored | {"seen": version})
    if form.is_valid():
        with at_field(form):
            personal.write_story(slot, **form.cleaned_data)
            say_saved(request, slot)
            return redirect(slot)
        form.data = form.cleaned_data | {"seen": version}
    return page(request, member, "party/story", slot=slot, form=form)


@require_POST
def note(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    _member, slot = _own(request, pk, number)
    with showing_refusals(request):
        award = picked(request, "award", slot.character.awards.all())
        personal.write_note(slot, award, one_line(request.POST.get("note", "")))
    return redirect(slot)
