from datetime import timedelta

import pytest
from django.utils import timezone, translation

from battles import simulation
from battles.forecasts import services as forecasts
from battles.forecasts.batches import BATCH, play_batch
from battles.forecasts.subject import play
from battles.forecasts.tally import Chance
from battles.models import Forecast
from campaign.forecasts.services import start, subject_of
from campaign.stages.services import setup_for
from common.refusals import Refused
from jobs.models import Job
from jobs.registry import Queue
from tests.campaign.world import build, ones
from tests.support.waiting import at_once


def tally_of(forecast):
    return Forecast.objects.get(pk=forecast.pk).trials[0].tally


def batches():
    return [job.payload for job in Job.objects.filter(kind=BATCH).order_by("pk")]


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)]
)
def test_the_interval_is_wilsons(wins, games, low, high):
    assert Chance.of(wins, games) == pytest.approx((wins / games, low, high), abs=1e-4)


@pytest.mark.parametrize("resting", [0, 3, 5])
def test_it_plays_the_table_that_a_stage_would_have(world, resting):
    world.set_rules(round_limit=12, master_cards=1)
    world.campaign.slots.filter(number__lte=resting).update(resting=True)
    for planned in world.campaign.planned_missions.all():
        subject, stage = (
            subject_of(world.fresh(), planned.mission),
            setup_for(world.fresh(), planned.mission, ones),
        )
        played = subject.scenario(subject.secondaries()[: subject.drawn]).setup
        assert [(goal.name, goal.points, goal.task) for goal in played.goals] == [
            (goal.name, goal.points, goal.task) for goal in stage.goals
        ]
        for field in set(stage.__struct_fields__) - {"goals"}:
            assert getattr(played, field) == getattr(stage, field)


def test_real_games_add_up_alike_however_they_are_split(world, mission, run_jobs):
    world.campaign.slots.filter(number__gt=2).update(resting=True)
    forecast = start(world.master, mission, seed=7, games=5)
    assert Job.objects.on(Queue.FORECASTS).count() == Job.objects.count()
    for payload in reversed(batches()):
        play_batch(**payload)
    assert tally_of(forecast) == play(subject_of(world.fresh(), mission), 7, range(5))
    assert tally_of(forecast).games == 5


def test_each_game_is_played_once_and_the_first_batches_are_small(world, mission, oracle, run_jobs):
    forecast = start(world.master, mission, seed=1, games=333)
    run_jobs()
    numbers = [range(batch["first"], batch["end"]) for batch in batches()]
    assert [number for batch in numbers for number in batch] == list(range(333))
    assert (len(numbers[0]), max(map(len, numbers))) == (2, 20)
    assert tally_of(forecast) == play(forecast.subject, 1, range(333))
    assert Forecast.objects.get().status == "done"


def test_a_batch_delivered_many_times_at_once_is_added_once(transactional_db, oracle):
    world = build(open_stage=False)
    forecast = start(world.master, world.planned(1).mission, seed=1, games=100)
    first, second = batches()[:2]
    at_once(*[lambda payload=payload: play_batch(**payload) for payload in (first, first, first, second)])
    assert tally_of(forecast).games == 4


def test_stopping_keeps_what_was_played_and_plays_no_more(world, mission, oracle):
    forecast = start(world.master, mission, seed=1, games=10_000)
    first, second = batches()[:2]
    play_batch(**first)
    forecasts.cancel(forecast)
    play_batch(**second)
    assert (tally_of(forecast).games, oracle.played, batches()) == (2, 2, [])
    assert forecasts.running(world.master.user) is None


def test_a_master_runs_one_at_a_time(world, mission):
    forecast = start(world.master, mission, seed=1)
    assert start(world.master, mission, seed=2) == forecast
    with translation.override("en"), pytest.raises(Refused, match="already"):
        start(world.master, world.planned(2).mission, seed=1)
    other = build("Olga", open_stage=False)
    assert start(other.master, other.planned(1).mission, seed=1).running


@pytest.mark.parametrize("games", [0, 10_001])
def test_the_games_are_limited(world, mission, games):
    with pytest.raises(Refused, match=r"10.000"):
        start(world.master, mission, seed=1, games=games)
    assert not Job.objects.exists()


def test_a_failure_is_heard_and_a_retry_finishes_the_forecast(world, mission, oracle, run_jobs, monkeypatch):
    forecast, key = start(world.master, mission, seed=1, games=4), str(world.master.user.pk)
    before = forecasts.revisions([key])
    with monkeypatch.context() as patch:
        patch.setattr(simulation, "play_many", None)
        run_jobs(check=False)
    assert forecasts.revisions([key]) != before
    client = world.client(world.master)
    assert "could not be played" in client.get(world.url("forecast", mission.pk)).text
    client.post(world.url("steer_forecast", mission.pk), {"retry": forecast.pk})
    run_jobs()
    assert (tally_of(forecast).games, forecasts.has_failed(forecast)) == (4, False)


def test_old_forecasts_go_with_their_jobs(world, mission, oracle, run_jobs):
    start(world.master, world.planned(2).mission, seed=1, games=1)
    run_jobs()
    Forecast.objects.update(created_at=timezone.now() - timedelta(days=91))
    for seed in (1, 2):
        latest = start(world.master, mission, seed=seed, games=1)
        run_jobs()
    assert list(Forecast.objects.all()) == [latest]
    assert {job.payload["forecast"] for job in Job.objects.all()} == {latest.pk}


def test_a_forecast_of_a_deleted_mission_ends_quietly(world, mission, run_jobs):
    start(world.master, mission, seed=1)
    world.planned(1).delete()
    mission.delete()
    assert {job.status for job in run_jobs()} == {"done"}
