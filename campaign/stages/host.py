"""The campaign as a battle's pages show it."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.db.models import F
from django.http import HttpRequest
from django.urls import reverse

from battles.hosts import Host
from battles.models import Battle
from campaign.models import Campaign, Member, PartySlot, Stage
from campaign.models.party import unit_key
from campaign.party.roster import portrait_at
from campaign.people.links import Codes, codes
from campaign.story.addresses import for_members
from common.regions import Region
from engine.data.commands import Seat


class _Character(NamedTuple):
    """No more of a character in the party than a battle's pages need."""

    number: int
    retired: bool
    name: str
    portrait_tag: str


def _party(campaign: int) -> dict[str, _Character]:
    slots = PartySlot.objects.filter(campaign=campaign)
    rows = slots.values_list("number", "retired", "character__name", "character__portrait_tag")
    return {unit_key(row[0]): _Character(*row) for row in rows}


def _panel(
    campaign: Campaign, party: dict[str, _Character], invitation: Codes, units: Collection[str] | None
) -> Region:
    absent = [one for key, one in party.items() if units is not None and not one.retired and key not in units]
    return Region(
        "campaign",
        "campaign/stages/_dashboard.html",
        campaign={"pk": campaign.pk, "screen": campaign.screen, "mastered": not campaign.masterless},
        codes=invitation,
        absent=[(one.number, one.name) for one in absent],
    )


def _organises(request: HttpRequest, campaign: int) -> bool:
    return Member.objects.masters().filter(campaign=campaign, user=request.user.pk or 0).exists()


def host(battle: Battle, seat: Seat, request: HttpRequest) -> Host | None:
    stages = Stage.objects.filter(battle=battle.pk).order_by()
    stage = next(
        iter(
            stages.select_related("campaign").annotate(notes=F("mission__notes")) if seat.master else stages
        ),
        None,
    )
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
        kit_url=reverse(
            "campaign:print_stage_kit",
            args=[stage.campaign_id, stage.number],
            query={"next": reverse("battles:battle", args=[battle.pk])},
        ),
        briefing=stage.briefing,
        board=stage.board,
        handouts=stage.handouts,
        handout_pictures=stage.handout_pictures,
        unit_pictures=stage.unit_pictures,
        picture_at=for_members(stage.campaign_id),
        portraits={
            key: portrait_at(stage.campaign_id, one.number, one.portrait_tag) for key, one in party.items()
        },
    )
    if not (seat.master or (seat.referee and _organises(request, stage.campaign_id))):
        return for_all
    campaign = stage.campaign
    waiting = {"campaign": {"pk": campaign.pk}, "waiting": campaign.members.newcomers(), "back": request.path}
    return replace(
        for_all,
        notes=getattr(stage, "notes", "") or "",
        alerts=Region("waiting", "campaign/_waiting.html", **waiting),
        panel=partial(_panel, campaign, party, codes(request, campaign)),
    )
