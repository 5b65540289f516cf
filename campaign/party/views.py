from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import member_of, organiser_of, own_slot, slot_in
from campaign.history.careers import standing
from campaign.models import Campaign, PartySlot
from campaign.pages import at_field, page, picked, showing_refusals
from campaign.party import services
from campaign.party.personal import may_write
from campaign.party.roster import portrait_response, portrait_url
from campaign.party.sources import starting_point
from characters.forms import SheetEditor
from characters.models import Character, Kind
from characters.regions import awards_region
from characters.services.history import history_of
from common.pages import posted, say_saved
from common.regions import Region, embedded
from rulebook import keywords
from rulebook.extras.display import on_sheet
from rulebook.extras.traits import CHARACTER


def _hand_over_forms(request: HttpRequest, slot: PartySlot) -> str:
    """A form for each of the character's modifications, with all the party's weapons to choose from."""
    names = slot.character.weapon_names()
    modifications = [
        {"pk": award.pk, "name": award.name, "on": award.weapon_id, "weapon": names.get(award.weapon_id)}
        for award in slot.character.awards.all()
        if award.kind == Kind.MODIFICATION
    ]
    if not modifications:
        return ""
    weapons = list(services.weapons_in(slot.campaign).values_list("pk", "character__name", "name"))
    url = reverse("campaign:hand_over", args=[slot.campaign_id, slot.number])
    shown = {"modifications": modifications, "weapons": weapons, "url": url}
    return embedded(request, Region("hand_over", "campaign/party/_hand_over.html", **shown))


def _awards(request: HttpRequest, slot: PartySlot, *, writes: bool) -> str:
    note_url = reverse("campaign:award_note", args=[slot.campaign_id, slot.number]) if writes else ""
    return embedded(request, awards_region(slot.character, "" if slot.veteran_id else note_url))


@require_safe
def character(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    slot = slot_in(member, number)
    mine, history, writes = slot.answers_to(member), history_of(slot.character), may_write(member, slot)
    return page(
        request,
        member,
        "party/character",
        portrait=portrait_url(slot),
        slot=slot,
        shown=on_sheet(CHARACTER, slot.character.to_engine(slot.key), member.campaign.house_rules.modules),
        mine=mine,
        writes=writes,
        notes=slot.character.notes if slot.belongs_to(member) else "",
        standing=standing(slot, [line for line, _at in history]),
        history=history,
        awards=_awards(request, slot, writes=writes),
        hand_over=mine and _hand_over_forms(request, slot),
        scars=[award for award in slot.character.awards.all() if award.kind == Kind.SCAR],
        can_take_out=member.is_organiser and not services.has_played(slot),
    )


@require_safe
def portrait(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    return portrait_response(slot_in(member_of(request, pk), number))


def new(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    campaign = master.campaign
    draft = starting_point(request, master)
    character, weapons = draft.build(campaign.owner) if draft else (Character(owner=campaign.owner), [])
    editor = SheetEditor(posted(request), request.FILES, character, weapons, campaign.house_rules.modules)
    if editor.is_valid():
        with at_field(editor.form, "name"):
            if services.create(campaign, editor.form.cleaned_data["name"], editor.save):
                say_saved(request, editor.form.cleaned_data["name"])
                keywords.warn(request, keywords.named_by(character.to_engine("")))
                return redirect(campaign)
    return page(request, master, "party/new", editor=editor, draft=draft, no_room=services.is_full(campaign))


def _editable(request: HttpRequest, campaign: Campaign) -> bool:
    with showing_refusals(request):
        services.require_no_awards_pending(campaign)
        return True
    return False


def edit(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    master = organiser_of(request, pk)
    slot = slot_in(master, number)
    if request.method != "POST" and not _editable(request, master.campaign):
        return redirect(slot)
    character = Character.objects.get(pk=slot.character_id)
    editor = SheetEditor(
        posted(request), request.FILES, character, modules=master.campaign.house_rules.modules
    )
    if editor.is_valid():
        with at_field(editor.form):
            if services.edit(slot, editor.form.cleaned_data["name"], editor.save):
                say_saved(request, editor.form.cleaned_data["name"])
                keywords.warn(request, keywords.named_by(character.to_engine("")))
                return redirect(slot)
    return page(request, master, "party/edit", editor=editor, slot=slot, portrait=portrait_url(slot))


@require_POST
def bring(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    with showing_refusals(request):
        services.enlist(master.campaign, picked(request, "character", services.veterans(master)))
    return redirect(master.campaign)


@require_POST
def retire(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    slot = slot_in(organiser_of(request, pk), number)
    with showing_refusals(request):
        (services.recall if "recall" in request.POST else services.retire)(slot)
    return redirect(slot)


@require_POST
def take_out(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    slot = slot_in(organiser_of(request, pk), number)
    with showing_refusals(request):
        services.take_out(slot)
        messages.success(
            request, _("%(character)s is out of the party, and among your characters.") % {"character": slot}
        )
        return redirect(slot.campaign)
    return redirect(slot)


@require_POST
def hand_over(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    slot = own_slot(member_of(request, pk), number)
    with showing_refusals(request):
        award = picked(request, "award", slot.character.awards.all())
        weapon = picked(request, "weapon", services.weapons_in(slot.campaign))
        services.hand_over(slot, award, weapon)
        words = {"modification": award.name, "weapon": weapon.name, "character": weapon.character}
        messages.success(
            request, _("%(modification)s is now on %(weapon)s, carried by %(character)s.") % words
        )
    return redirect(slot)


@require_POST
def remove_scar(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    slot = slot_in(organiser_of(request, pk), number)
    with showing_refusals(request):
        services.remove_scar(slot, picked(request, "award", slot.character.awards.all()))
    return redirect(slot)
