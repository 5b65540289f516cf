from itertools import pairwise

import pytest

from battles.forecasts import balance
from battles.forecasts.balance import Evening, Trial
from battles.forecasts.tally import Tally
from battles.models import Forecast
from campaign.forecasts import report
from campaign.forecasts.services import accept, start, subject_of
from campaign.stages.services import setup_for
from common.refusals import Refused
from engine.data.goals import GoalKind, Task
from missions.services import save_mission, save_profile
from tests.campaign.world import ones


@pytest.fixture
def search(world, mission, oracle, run_jobs):
    def run(evening):
        start(world.master, mission, seed=3, evening=evening)
        run_jobs()
        return Forecast.objects.get()

    return run


def resave(mission):
    parts = mission.waves.all(), mission.secondaries.all()
    save_mission(mission, *parts, mission.revision, mission.allies.all())


def counts(mission):
    return [wave.count for wave in mission.waves.all()]


@pytest.mark.parametrize("evening", [Evening.EASY, Evening.DEADLY])
@pytest.mark.parametrize("resting", [0, 2])
def test_the_accepted_proposal_is_the_table_that_the_party_meets(
    world, mission, search, oracle, evening, resting
):
    world.campaign.slots.filter(number__lte=resting).update(resting=True)
    oracle.strength = 1.15
    before = counts(mission)
    found = search(evening)
    proposal = report.proposal(found)
    assert (proposal.reached, proposal.scaled) == (True, bool(resting))
    assert oracle.played <= balance.MOST_TRIALS * balance.GAMES_A_TRIAL
    assert counts(mission) == before

    for _click in range(2):
        accept(world.master, found)
    assert counts(mission) == [row.written for row in proposal.rows]
    stage = setup_for(world.fresh(), world.planned(1).mission, ones)
    assert [wave.count for wave in stage.waves] == [row.proposed for row in proposal.rows]
    assert (sum(counts(mission)) > sum(before)) == (evening == Evening.DEADLY)


@pytest.mark.parametrize("strength", [0.3, 9])
def test_it_says_when_no_numbers_reach_the_target(world, mission, search, oracle, strength):
    oracle.strength = strength
    assert not report.proposal(search(Evening.FAIR)).reached
    assert (
        "No numbers that were tried" in world.client(world.master).get(world.url("forecast", mission.pk)).text
    )


@pytest.mark.parametrize("evening", Evening)
def test_exactly_ten_points_off_is_near_enough(world, mission, evening):
    found = start(world.master, mission, seed=1, evening=evening)
    for wins_off, reached in ((-13, False), (-12, True), (12, True), (13, False)):
        found.trials = [Trial(found.subject.counts, Tally(120, evening.target * 120 // 100 + wins_off))]
        assert report.proposal(found).reached == reached


def test_every_candidate_of_every_starter_mission_can_be_saved(world):
    for planned in world.campaign.planned_missions.all():
        subject = subject_of(world.fresh(), planned.mission)
        rungs = balance.ladder(subject)
        assert subject.counts in rungs
        assert all(a <= b for lower, upper in pairwise(rungs) for a, b in zip(lower, upper, strict=True))
        assert {rung[row] for rung in rungs for row, count in enumerate(subject.counts) if count == 1} <= {1}
        for rung in (rungs[0], rungs[-1]):
            waves = list(planned.mission.waves.all())
            for wave, count in zip(waves, rung, strict=True):
                wave.count = count
            save_mission(planned.mission, waves, [], planned.mission.revision, planned.mission.allies.all())


def test_a_goal_to_kill_keeps_its_quarry(world, mission):
    mission.task = Task(GoalKind.KILL, count=sum(counts(mission)) - 1)
    resave(mission)
    assert sum(balance.ladder(subject_of(world.fresh(), mission))[0]) == mission.task.count


@pytest.mark.parametrize("change", ["mission", "profile", "party"])
def test_a_proposal_is_refused_once_anything_has_changed(world, mission, search, change):
    found, before = search(Evening.DEADLY), counts(mission)
    if change == "mission":
        resave(mission)
    elif change == "profile":
        profile = mission.waves.first().profile
        profile.wounds += 1
        save_profile(profile, list(profile.weapons.all()), profile.revision)
    else:
        world.campaign.slots.filter(number=1).update(resting=True)
    with pytest.raises(Refused):
        accept(world.master, found)
    assert counts(mission) == before


def test_a_search_that_is_still_running_cannot_be_accepted(world, mission):
    with pytest.raises(Refused):
        accept(world.master, start(world.master, mission, seed=1, evening=Evening.EASY))


def test_a_primary_that_only_a_master_can_judge_has_no_chance_and_no_balance(
    world, mission, oracle, run_jobs
):
    mission.task = Task()
    resave(mission)
    client = world.client(world.master)
    page = client.post(world.url("balance", mission.pk), {"evening": "fair"}, follow=True)
    assert "cannot balance" in page.text
    start(world.master, mission, seed=1, games=2)
    run_jobs()
    page = client.get(world.url("forecast", mission.pk))
    assert "no chance to win to show" in page.text
    assert 'id="win"' not in page.text
    assert f"Goal: {mission.primary}" in page.text
