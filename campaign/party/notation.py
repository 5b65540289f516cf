"""Characters as lines in the format's notation: typed by a master, proposed by a player, or copied out."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.access import member_of, organiser_of, slot_in
from campaign.models import Member, PartySlot, Proposal
from campaign.pages import at_field, number_in, page
from campaign.party import proposals, services
from characters.drafts import Draft
from characters.models import Character, Weapon
from characters.starter import templates
from engine.data.stats import MOST_CHARACTERS
from missions.notation.box import Box
from missions.notation.offers import TypedOffer
from missions.notation.views import list_in_catalogue, report
from missions.notation.writing import copy_of


def type_characters(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    campaign = master.campaign
    party = campaign.slots.serving()
    box = Box(
        request,
        lambda _offers: [slot.character.to_engine("") for slot in party.with_sheets()],
        as_characters=True,
        catalogue=reverse("campaign:catalogue", args=[pk]),
    )
    if box.wants_a_preview:
        return box.preview()
    if address := list_in_catalogue(box, master.user):
        return redirect(address)
    if box.is_valid():
        with at_field(box.form):
            report(request, box.complete, len(services.import_characters(campaign, box.complete)))
            if not box.keep_those_waiting():
                return redirect(campaign)
    return page(request, master, "party/type", box=box, room=MOST_CHARACTERS - party.count())


def _draft_of(offer: TypedOffer) -> Draft:
    character = Character(name=offer.model.name, class_id=offer.sheet.class_, **offer.columns())
    return Draft.of(character, offer.weapons(Weapon))


def _nearest_template(draft: Draft) -> Draft:
    """The master judges a proposal by how it differs from a template. This is the first of its class."""
    offered = templates()
    template = next((each for each in offered if each.class_id == draft.class_id), offered[0])
    return Draft.of(*template.build(None))


def type_proposal(request: HttpRequest, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    box = Box(request, as_characters=True, only_one=True)
    if box.wants_a_preview:
        return box.preview()
    if box.is_valid():
        with at_field(box.form):
            draft = _draft_of(box.complete[0])
            proposals.propose(member, _nearest_template(draft), draft, number_in(request, "revision"))
            box.keep_those_waiting()
            return redirect(member.campaign)
    proposal = Proposal.objects.filter(member=member).first()
    return page(request, member, "party/type_proposal", box=box, proposal=proposal)


def _lines(
    request: HttpRequest, member: Member, title: str, slots: list[PartySlot], back: str
) -> HttpResponse:
    copy = copy_of((slot.character for slot in slots), member.campaign.house_rules.modules)
    return page(request, member, "party/lines", title=title, copy=copy, back=back)


@require_safe
def character_lines(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    slot = slot_in(member, number)
    return _lines(request, member, str(slot), [slot], slot.get_absolute_url())


@require_safe
def party_lines(request: HttpRequest, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    slots = list(member.campaign.slots.serving().with_sheets())
    return _lines(request, member, _("The party"), slots, member.campaign.get_absolute_url())
