"""A forecast's games, dealt out in short batches. Each batch that ends deals the next."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db import transaction
from django.db.models import F

from battles.forecasts import balance
from battles.forecasts.balance import Evening, Trial
from battles.forecasts.subject import Subject, play, play_sample
from battles.live import nudge
from battles.models import Forecast
from jobs.services import Queue, enqueue, handler

BATCH, SAMPLE = "battles.forecast", "battles.sample_game"
# More than a machine has workers, so that none of them waits.
UNDER_WAY = 8
# The first batches are small, for an early estimate, and the last, so that the workers end together.
# So are those of a crowded board, which is slow.
FEWEST_GAMES, MOST_GAMES, MOST_UNIT_GAMES = 2, 20, 300
USUAL_PIECES = 40


@contextmanager
def changing(pk: int) -> Iterator[Forecast | None]:
    """Locks a forecast for a write, by raising its revision."""
    with transaction.atomic():
        rows = Forecast.objects.filter(pk=pk)
        rows.update(revision=F("revision") + 1)
        yield rows.defer("sample").first()
        nudge()


def _size(subject: Subject, dealt: int, games: int) -> int:
    units = len(subject.written.party) + sum(wave.count for wave in subject.waves())
    load = units * (1 + (len(subject.board.pieces) // USUAL_PIECES if subject.board else 0))
    return max(FEWEST_GAMES, min(dealt // 4, (games - dealt) // 3, MOST_GAMES, MOST_UNIT_GAMES // load))


def deal(forecast: Forecast) -> None:
    trials = forecast.trials
    trial, subject = len(trials) - 1, forecast.subject.rewritten(trials[-1].counts)
    while len(forecast.awaited) < UNDER_WAY and (first := forecast.dealt) < forecast.games:
        forecast.dealt = min(forecast.games, first + _size(subject, first, forecast.games))
        forecast.awaited.append(first)
        payload = {"forecast": forecast.pk, "trial": trial, "first": first, "end": forecast.dealt}
        enqueue(BATCH, payload, key=f"{forecast.job_keys}{trial}:{first}")
    forecast.save(update_fields=["trial_data", "dealt", "awaited", "status"])


def _awaits(forecast: Forecast, trial: int, first: int) -> bool:
    return forecast.running and trial == len(forecast.trials) - 1 and first in forecast.awaited


def _end_trial(forecast: Forecast) -> None:
    trials = forecast.trials
    if forecast.evening and (
        counts := balance.next_counts(forecast.subject, Evening(forecast.evening), trials)
    ):
        forecast.trials, forecast.dealt = [*trials, Trial(counts)], 0
    else:
        forecast.status = Forecast.Status.DONE


@handler(BATCH, atomic=False, queue=Queue.FORECASTS)
def play_batch(forecast: int, trial: int, first: int, end: int) -> None:
    """Plays some games, holding no lock, and adds them to the forecast. A repeat adds nothing."""
    found = Forecast.objects.defer("sample").filter(pk=forecast).first()
    if not (found and _awaits(found, trial, first)):
        return
    tally = play(found.subject.rewritten(found.trials[trial].counts), found.seed, range(first, end))
    with changing(forecast) as fresh:
        if fresh and _awaits(fresh, trial, first):
            *earlier, last = fresh.trials
            fresh.trials = [*earlier, Trial(last.counts, last.tally + tally)]
            fresh.awaited.remove(first)
            if not fresh.awaited and fresh.dealt == fresh.games:
                _end_trial(fresh)
            deal(fresh)


@handler(SAMPLE, atomic=False, queue=Queue.FORECASTS)
def record_sample(forecast: int) -> None:
    for found in Forecast.objects.filter(pk=forecast):
        sample = zlib.compress(msgspec.json.encode(play_sample(found.subject, found.seed)))
        Forecast.objects.filter(pk=forecast).update(sample=sample, revision=F("revision") + 1)
