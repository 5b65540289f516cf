"""Starting, stopping and forgetting forecasts. A master runs one at a time."""

from collections.abc import Collection, Iterable
from datetime import timedelta

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from battles.forecasts.balance import GAMES_A_TRIAL, Evening, Trial
from battles.forecasts.batches import BATCH, SAMPLE, changing, deal
from battles.forecasts.subject import Subject, unsimulated
from battles.live import nudge
from battles.models import Forecast
from common.refusals import Refused
from engine import formats
from jobs import services as jobs
from jobs.models import Job
from missions.models import Mission

USUAL_GAMES, MOST_GAMES = 400, 10_000
MOST_SEED = 999_999
MOST_KEPT, KEPT_FOR = 30, timedelta(days=90)


def running(user: User) -> Forecast | None:
    return Forecast.objects.defer("sample").filter(user=user, status=Forecast.Status.RUNNING).first()


def _failures(forecast: Forecast) -> QuerySet[Job]:
    failed = Job.objects.filter(status=Job.Status.FAILED, kind__in=[BATCH, SAMPLE])
    return failed.filter(key__startswith=forecast.job_keys)


def has_failed(forecast: Forecast) -> bool:
    return _failures(forecast).exists()


def judged_by_bots(subject: Subject) -> bool:
    """Whether a game can be won at all with no master to tick the primary."""
    return not any(one.primary for one in unsimulated(subject))


def _check(subject: Subject, games: int, evening: Evening | None) -> None:
    if not 1 <= games <= MOST_GAMES:
        raise Refused(_("A forecast plays from 1 to 10,000 games."))
    if evening and not subject.counts:
        raise Refused(_("This mission has no enemies to balance. Add some first."))
    if evening and not judged_by_bots(subject):
        raise Refused(_("Only a master can judge this primary, so the bots cannot balance the mission."))


@transaction.atomic
def start(
    user: User,
    host: str,
    mission: Mission,
    subject: Subject,
    seed: int,
    games: int = GAMES_A_TRIAL,
    evening: Evening | None = None,
) -> Forecast:
    """Starts a forecast or, with an `evening`, a search for balance.

    It replaces the last finished one of its kind.
    """
    _check(subject, games, evening)
    # On PostgreSQL this makes the two requests of a double click take turns.
    User.objects.select_for_update().get(pk=user.pk)
    if busy := running(user):
        if has_failed(busy):
            cancel(busy)
        elif (busy.host, busy.mission_id, busy.evening) == (host, mission.pk, evening or ""):
            return busy
        else:
            raise Refused(_("You already have a forecast running. Wait for it, or stop it."))
    own = Forecast.objects.filter(user=user).only("pk").order_by("-pk")
    here = own.filter(host=host, mission=mission)
    forget(here.exclude(evening="") if evening else here.filter(evening=""))
    forget(own[MOST_KEPT - 1 :])
    forget(Forecast.objects.only("pk").filter(created_at__lt=timezone.now() - KEPT_FOR))
    forecast = Forecast(
        user=user,
        host=host,
        mission=mission,
        mission_revision=mission.revision,
        subject_data=msgspec.json.encode(formats.stored(subject)).decode(),
        seed=seed,
        games=games,
        evening=evening or "",
    )
    forecast.trials = [Trial(subject.counts)]
    forecast.save()
    deal(forecast)
    if not evening:
        jobs.enqueue(SAMPLE, {"forecast": forecast.pk}, key=forecast.job_keys)
    nudge()
    return forecast


def cancel(forecast: Forecast) -> None:
    """Stops a forecast, and keeps the games played so far."""
    with changing(forecast.pk) as fresh:
        if fresh and fresh.running:
            fresh.status = Forecast.Status.STOPPED
            fresh.save(update_fields=["status"])
            jobs.discard(BATCH, fresh.job_keys)


def retry(forecast: Forecast) -> None:
    with changing(forecast.pk):
        for job in _failures(forecast):
            jobs.retry(job)


@transaction.atomic
def forget(forecasts: Iterable[Forecast]) -> None:
    for forecast in list(forecasts):
        keys = forecast.job_keys
        forecast.delete()
        for kind in (BATCH, SAMPLE):
            jobs.discard(kind, keys)
    nudge()


def revisions(keys: Collection[str]) -> dict[str, str]:
    """The feed of a master's forecasts, by the user's id. A job that fails raises no revision."""
    failed = Job.objects.filter(status=Job.Status.FAILED, kind__in=[BATCH, SAMPLE]).count()
    found = dict.fromkeys(keys, str(failed))
    rows = Forecast.objects.filter(user__in=list(keys)).order_by("pk")
    for user, pk, revision in rows.values_list("user", "pk", "revision"):
        found[str(user)] += f"-{pk}.{revision}"
    return found


def may_follow(user: User | AnonymousUser, key: str) -> bool:
    return user.is_authenticated and key == str(user.pk)
