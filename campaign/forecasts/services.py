from django.db.models import Q, QuerySet

from battles.forecasts import missions
from battles.forecasts import services as forecasts
from battles.forecasts.balance import GAMES_A_TRIAL, Evening
from battles.forecasts.subject import Subject
from battles.models import Forecast
from campaign.changes import changing
from campaign.models import Campaign, Member
from campaign.stages.services import setup_for
from missions.models import Mission


def missions_open_to(master: Member) -> QuerySet[Mission]:
    return Mission.objects.filter(
        Q(owner=master.user) | Q(pk__in=master.campaign.planned_missions.values("mission"))
    )


def subject_of(campaign: Campaign, mission: Mission) -> Subject:
    """What a forecast of this mission plays. It rolls no die, since each game draws its own secondaries."""
    return missions.subject_of(mission, setup_for(campaign, mission, lambda _sides: 1))


def _host(campaign: Campaign) -> str:
    return f"campaign/{campaign.pk}"


def forecasts_of(master: Member, mission: Mission) -> QuerySet[Forecast]:
    return Forecast.objects.filter(user=master.user, host=_host(master.campaign), mission=mission)


def start(
    master: Member, mission: Mission, seed: int, games: int = GAMES_A_TRIAL, evening: Evening | None = None
) -> Forecast:
    subject = subject_of(master.campaign, mission)
    return forecasts.start(master.user, _host(master.campaign), mission, subject, seed, games, evening)


def accept(master: Member, proposal: Forecast) -> None:
    with changing(master.campaign):
        mission = Mission.objects.get(pk=proposal.mission_id)
        missions.accept(proposal, mission, subject_of(master.campaign, mission))
