"""The campaign as a battle's pages show it."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from django.http import HttpRequest
from django.urls import reverse

from battles.hosts import Host
from battles.models import Battle
from campaign.models import Campaign, PartySlot, Stage
from campaign.party.roster import portrait_url
from campaign.people.links import Codes, codes
from common.regions import Region
from engine.data.commands import Seat


def _party(campaign: int) -> list[PartySlot]:
    """With no more of each sheet than a battle's pages need."""
    shown = ("campaign", "number", "retired", "character__name", "character__portrait_tag")
    return list(PartySlot.objects.filter(campaign=campaign).select_related("character").only(*shown))


def _panel(
    campaign: Campaign, party: list[PartySlot], invitation: Codes, units: Collection[str] | None
) -> Region:
    absent = [slot for slot in party if units is not None and not slot.retired and slot.key not in units]
    return Region(
        "campaign",
        "campaign/stages/_dashboard.html",
        campaign={"pk": campaign.pk, "screen": campaign.screen},
        codes=invitation,
        absent=[(slot.number, str(slot)) for slot in absent],
    )


def host(battle: Battle, seat: Seat, request: HttpRequest) -> Host | None:
    stages = Stage.objects.filter(battle=battle).order_by()
    stage = next(iter(stages.select_related("campaign", "mission") if seat.master else stages), None)
    if stage is None:
        return None
    party = _party(stage.campaign_id)
    ending = stage.status in (Stage.Status.RECKONING, Stage.Status.APPLYING)
    for_all = Host(
        title=str(stage),
        home_url=stage.get_absolute_url()
        if ending
        else reverse("campaign:campaign", args=[stage.campaign_id]),
        finish_url=reverse("campaign:leave_battle", args=[stage.campaign_id, stage.number]),
        briefing=stage.briefing,
        board=stage.board,
        portraits={slot.key: url for slot in party if (url := portrait_url(slot))},
    )
    if not seat.master:
        return for_all
    campaign = stage.campaign
    waiting = {"campaign": {"pk": campaign.pk}, "waiting": campaign.members.newcomers(), "back": request.path}
    return replace(
        for_all,
        notes=stage.mission.notes if stage.mission else "",
        alerts=Region("waiting", "campaign/_waiting.html", **waiting),
        panel=partial(_panel, campaign, party, codes(request, campaign)),
    )
