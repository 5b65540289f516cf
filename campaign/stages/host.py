"""The campaign as a battle's pages show it."""

from functools import lru_cache

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, override

from battles.hosts import Host
from battles.models import Battle
from battles.services import state_of
from campaign.models import Campaign, Member, Stage
from campaign.party.roster import portrait_url
from campaign.people.links import codes
from missions.boards.data import decode
from missions.boards.drawing import draw


def portraits(campaign: Campaign, screen: str = "") -> dict[str, str]:
    places = campaign.places.select_related("character").exclude(character__portrait_tag="")
    return {place.key: portrait_url(place, screen) for place in places}


@lru_cache(maxsize=32)
def _map(board: str, language: str, *, secrets: bool) -> str:
    """Every screen asks for it again after every tap."""
    with override(language):
        return draw(decode(board), secrets=secrets)


def _for_the_master(stage: Stage, battle: Battle, request: HttpRequest) -> dict[str, object]:
    campaign, units = stage.campaign, state_of(battle).units
    places = campaign.places.serving().select_related("character")
    return {
        "campaign": campaign,
        "codes": codes(request, campaign),
        "absent": [] if battle.closed else [place for place in places if place.key not in units],
        "waiting": campaign.members.filter(role=Member.Role.WAITING).select_related("user"),
    }


def host(battle: Battle, request: HttpRequest) -> Host | None:
    stage = Stage.objects.select_related("campaign", "mission").filter(battle=battle).first()
    if stage is None:
        return None
    campaign = stage.campaign
    master = campaign.members.filter(user=request.user.pk, role=Member.Role.MASTER).exists()
    ending = stage.status in (Stage.Status.RECKONING, Stage.Status.APPLYING)
    board = stage.mission.board if stage.mission else ""
    return Host(
        title=str(stage),
        home_url=(stage if ending else campaign).get_absolute_url(),
        finish_url=reverse("campaign:leave_battle", args=[campaign.pk, stage.number]),
        briefing=stage.briefing,
        notes=stage.mission.notes if master and stage.mission else "",
        map=_map(board, get_language(), secrets=False) if board else "",
        secret_map=_map(board, get_language(), secrets=True) if board and master else "",
        portraits=portraits(campaign),
        template="campaign/stages/_dashboard.html" if master else "",
        context=_for_the_master(stage, battle, request) if master else {},
    )
