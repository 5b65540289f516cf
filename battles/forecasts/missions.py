"""From a stored mission to what a forecast plays, and from a proposal back to the mission."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from battles.forecasts import balance
from battles.forecasts.balance import Evening
from battles.forecasts.batches import changing
from battles.forecasts.subject import Subject
from battles.models import Forecast
from common.refusals import Refused
from engine.data.goals import Goal
from engine.data.setup import Setup
from missions.boards.data import board_of
from missions.models import SECONDARY_POINTS, Mission
from missions.scenes.script import script_of
from missions.services import primary_task, profile_keys, save_mission


def subject_of(mission: Mission, stage: Setup) -> Subject:
    """What a forecast plays, from a stage's set-up without its scaling and its drawn secondaries."""
    rows = list(mission.waves.select_related("profile"))
    task = primary_task(mission, profile_keys(rows, script_of(mission)))
    written = replace(
        stage,
        waves=tuple(replace(wave, count=row.count) for wave, row in zip(stage.waves, rows, strict=True)),
        goals=tuple(replace(goal, task=task) for goal in stage.goals if goal.primary),
    )
    pool = tuple(
        Goal(f"secondary{n}", one.name, SECONDARY_POINTS, one.text, task=one.task)
        for n, one in enumerate(mission.secondaries.order_by("pk"), 1)
    )
    return Subject(written, mission.written_for, pool, mission.secondaries_drawn, board_of(mission))


def is_current(forecast: Forecast, mission: Mission, subject: Subject) -> bool:
    return forecast.mission_revision == mission.revision and forecast.subject == subject


def accept(proposal: Forecast, mission: Mission, subject: Subject) -> None:
    """Writes the proposed numbers into the mission, which with `subject` is as it now stands."""
    with changing(proposal.pk) as fresh:
        if fresh and fresh.status == Forecast.Status.ACCEPTED:
            return
        if not (fresh and fresh.evening and fresh.status == Forecast.Status.DONE):
            raise Refused(_("There is no proposal to accept."))
        if not is_current(fresh, mission, subject):
            raise Refused(_("The mission or the party has changed since this proposal. Balance it again."))
        waves = list(mission.waves.all())
        for wave, count in zip(waves, balance.best(Evening(fresh.evening), fresh.trials).counts, strict=True):
            wave.count = count
        save_mission(mission, waves, mission.secondaries.all(), fresh.mission_revision, mission.allies.all())
        fresh.status = Forecast.Status.ACCEPTED
        fresh.save(update_fields=["status"])
