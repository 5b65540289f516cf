"""The campaign as a battle's pages show it."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from battles.hosts import Host
from battles.models import Battle
from campaign.models import Campaign, Member, PartySlot, Stage
from campaign.party.roster import portrait_url
from campaign.people.links import codes


def _faces(campaign: Campaign) -> QuerySet[PartySlot]:
    """With no more of each sheet than a battle's pages need."""
    shown = ("campaign", "number", "retired", "character__name", "character__portrait_tag")
    return campaign.slots.select_related("character").only(*shown)


def _portraits(slots: Iterable[PartySlot], screen: str = "") -> dict[str, str]:
    return {slot.key: url for slot in slots if (url := portrait_url(slot, screen))}


def portraits(campaign: Campaign, screen: str = "") -> dict[str, str]:
    return _portraits(_faces(campaign), screen)


def _for_the_master(campaign: Campaign, slots: list[PartySlot], request: HttpRequest) -> dict[str, object]:
    return {
        "campaign": campaign,
        "codes": codes(request, campaign),
        "party": [slot for slot in slots if not slot.retired],
        "waiting": campaign.members.waiting(),
    }


def host(battle: Battle, request: HttpRequest) -> Host | None:
    stage = Stage.objects.select_related("campaign", "mission").filter(battle=battle).first()
    if stage is None:
        return None
    campaign = stage.campaign
    slots = list(_faces(campaign))
    master = campaign.members.filter(user=request.user.pk, role=Member.Role.MASTER).exists()
    ending = stage.status in (Stage.Status.RECKONING, Stage.Status.APPLYING)
    return Host(
        title=str(stage),
        home_url=(stage if ending else campaign).get_absolute_url(),
        finish_url=reverse("campaign:leave_battle", args=[campaign.pk, stage.number]),
        briefing=stage.briefing,
        notes=stage.mission.notes if master and stage.mission else "",
        board=stage.board,
        portraits=_portraits(slots),
        template="campaign/stages/_dashboard.html" if master else "",
        alerts="campaign/stages/_alerts.html" if master else "",
        context=_for_the_master(campaign, slots, request) if master else {},
    )
