"""All that the forecast's page is made from."""

from typing import Any

from django.utils.translation import gettext as _

from battles.forecasts import balance
from battles.forecasts import services as forecasts
from battles.forecasts.balance import Evening
from battles.forecasts.subject import Subject
from battles.models import Forecast
from campaign.forecasts import report
from campaign.forecasts.services import forecasts_of, subject_of
from campaign.models import Member
from common.refusals import Refused
from missions.models import Mission


def _changed(forecast: Forecast, subject: Subject | None) -> str:
    if subject is None or forecast.subject.written.party != subject.written.party:
        return _("The party has changed since these games were played.")
    if forecast.subject != subject:
        return _("The mission or the house rules have changed since these games were played.")
    return ""


def _forecast(forecast: Forecast, subject: Subject | None) -> dict[str, Any]:
    tally = forecast.trials[0].tally
    return {
        "row": forecast,
        "played": tally.games,
        "report": report.report(forecast.subject, tally) if tally.games else None,
        "judged": forecasts.judged_by_bots(forecast.subject),
        "failed": forecasts.has_failed(forecast),
        "changed": _changed(forecast, subject),
    }


def _search(search: Forecast, subject: Subject | None) -> dict[str, Any]:
    evening = Evening(search.evening)
    return {
        "row": search,
        "evening": report.EVENINGS[evening],
        "target": evening.target,
        "played": sum(trial.tally.games for trial in search.trials),
        "most": balance.MOST_TRIALS * search.games,
        "tried": report.tried(search),
        "proposal": report.proposal(search) if search.status == Forecast.Status.DONE else None,
        "failed": forecasts.has_failed(search),
        "changed": _changed(search, subject),
    }


def context(master: Member, mission: Mission) -> dict[str, Any]:
    key = str(master.user.pk)
    # Read first, so that whatever changes meanwhile is heard as a newer revision.
    found: dict[str, Any] = {"feed": f"forecasts/{key}", "heard": forecasts.revisions([key])[key]}
    try:
        subject = subject_of(master.campaign, mission)
    except Refused as refusal:
        subject, found["obstacle"] = None, str(refusal)
    rows = list(forecasts_of(master, mission))
    for row in rows:
        name, show = ("search", _search) if row.evening else ("forecast", _forecast)
        found[name] = show(row, subject)
    busy = forecasts.running(master.user)
    return found | {
        "mission": mission,
        "subject": subject,
        "won_before": any(stage.won for stage in master.campaign.stages.filter(mission=mission)),
        "left_out": report.left_out(subject) if subject else [],
        "modules": report.modules_played(subject) if subject else [],
        "busy": busy,
        "elsewhere": busy if busy not in rows else None,
        "evenings": [(one, name, one.target) for one, name in report.EVENINGS.items()],
    }
