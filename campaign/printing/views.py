from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

import engine
from battles.store import state_of
from campaign.access import master_of, member_of, slot_in, stage_in
from campaign.models import Campaign, PartySlot
from campaign.pages import page
from campaign.printing import kits
from characters.printing.sheets import print_blank_sheet, print_sheets
from common.pages import way_back
from common.paper import nothing_to_print, pdf_response
from common.search import search
from engine.data.commands import SPECTATOR
from engine.data.goals import Goal
from engine.views.goals import GoalView
from missions.boards.data import decode
from missions.goals import describe_goal, describe_seen
from missions.models import Mission
from missions.printing import briefings
from missions.printing.enemies import print_enemies, profiles_in
from missions.printing.kit.pages import kit_response
from stratagems.printing.cards import print_cards

TO_A_PAGE = 20


def _name(thing: object) -> list[object]:
    return [thing]


def index(request: HttpRequest, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    campaign = member.campaign
    planned_missions = campaign.planned_missions.select_related("mission").prefetch_related("mission__waves")
    stages = search(request.GET, campaign.stages.exclude(mission=None).reverse(), _name, TO_A_PAGE, "stages")
    planned = search(request.GET, planned_missions if member.is_master else (), _name, TO_A_PAGE)
    return page(
        request,
        member,
        "printing/index",
        slots=campaign.slots.serving().select_related("character"),
        stages=stages,
        missions=planned,
    )


def _sheets(request: HttpRequest, campaign: Campaign, slots: list[PartySlot], name: str) -> HttpResponse:
    characters = {slot.key: slot.character for slot in slots}
    return pdf_response(request, print_sheets(campaign.name, characters, campaign.house_rules), name)


def party(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = member_of(request, pk).campaign
    slots = list(campaign.slots.serving().with_sheets())
    if not slots:
        return nothing_to_print(request, "campaign:printing", pk)
    return _sheets(request, campaign, slots, campaign.name)


def sheet(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    slot = slot_in(member, number)
    return _sheets(request, member.campaign, [slot], slot.character.name)


def blank_sheet(request: HttpRequest, pk: int) -> HttpResponse:
    return pdf_response(
        request, print_blank_sheet(member_of(request, pk).campaign.house_rules), _("Blank sheet")
    )


def stage_briefing(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """What the players were told when the stage started, with the secondaries that were drawn."""
    stage = stage_in(member_of(request, pk), number)
    if stage.mission is None:
        raise Http404
    goals: list[tuple[Goal | GoalView, str]]
    if stage.battle:
        goals = [(goal, describe_seen(goal)) for goal in engine.view(state_of(stage.battle), SPECTATOR).goals]
    else:
        goals = [(goal, describe_goal(goal, secrets=False)) for goal in stage.known_goals]
    # A stage on paper is over by the time it is recorded, and keeps no list of its enemies.
    needs = kits.stage_needs(stage, stage.battle) if stage.battle else None
    pdf = briefings.print_briefing(
        str(stage), stage.briefing, goals, decode(stage.board) if stage.board else None, needs
    )
    return pdf_response(request, pdf, str(stage))


def _mission(request: HttpRequest, pk: int, planned: int) -> tuple[Campaign, Mission]:
    campaign = master_of(request, pk).campaign
    return campaign, get_object_or_404(campaign.planned_missions, pk=planned).mission


def briefing(request: HttpRequest, pk: int, planned: int) -> HttpResponse:
    campaign, mission = _mission(request, pk, planned)
    pdf = briefings.print_for_players(mission, kits.party_of(campaign), campaign.house_rules)
    return pdf_response(request, pdf, mission.name)


def masters_briefing(request: HttpRequest, pk: int, planned: int) -> HttpResponse:
    campaign, mission = _mission(request, pk, planned)
    party = kits.party_of(campaign)
    pdf = briefings.print_for_master(mission, party, campaign.house_rules.modules, campaign.house_rules)
    return pdf_response(request, pdf, f"{mission.name} {_('Master')}")


def enemies(request: HttpRequest, pk: int, planned: int) -> HttpResponse:
    campaign, mission = _mission(request, pk, planned)
    if not (profiles := profiles_in(mission)):
        return nothing_to_print(request, "campaign:printing", pk)
    pdf = print_enemies(mission.name, profiles, campaign.house_rules.modules)
    return pdf_response(request, pdf, f"{mission.name} {_('Enemies')}")


def deck(request: HttpRequest, pk: int, planned: int) -> HttpResponse:
    _campaign, mission = _mission(request, pk, planned)
    if not (mission.deck and (cards := mission.deck.to_engine())):
        return nothing_to_print(request, "campaign:printing", pk)
    return pdf_response(request, print_cards(mission.deck.name, cards), mission.deck.name)


def kit(request: HttpRequest, pk: int, planned: int) -> HttpResponse:
    whole = kits.mission_kit(*_mission(request, pk, planned))
    return kit_response(request, whole, reverse("campaign:printing", args=[pk]))


def stage_kit(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    stage = stage_in(member_of(request, pk), number)
    if stage.battle is None:
        raise Http404
    back = way_back(request, reverse("campaign:printing", args=[pk]))
    return kit_response(request, kits.stage_kit(stage, stage.battle), back)


def party_kit(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = member_of(request, pk).campaign
    if not (slots := list(campaign.slots.serving().select_related("character"))):
        return nothing_to_print(request, "campaign:printing", pk)
    return kit_response(request, kits.party_kit(campaign, slots), reverse("campaign:printing", args=[pk]))
