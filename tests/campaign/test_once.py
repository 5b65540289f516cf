"""Whatever is clicked twice, delivered twice or killed takes effect once."""

import subprocess
import sys
from functools import partial

import pytest

from battles.models import Battle
from campaign.aftermath import applying, results, rewards
from campaign.feeds import campaign_revision
from campaign.home.services import create_starter
from campaign.models import Campaign
from campaign.people import members, passes, seats
from campaign.stages import services
from campaign.stages.points import track
from characters.models import Award, Character, HistoryLine
from common.refusals import Refused
from engine.data.commands import Correct, EndBattle, ServerRoll
from jobs.models import Job
from jobs.services import wait, worker
from jobs.tasks import run_job
from tests.support.jobs import end_leases
from tests.support.server import ROOT
from tests.support.waiting import at_once

DIE_AFTER_ONE_AWARD = """
import os, sys, django
django.setup()
from characters.services import awards
from jobs.tasks import run_job
grant = awards.grant
awards.grant = lambda *args, **kwargs: (grant(*args, **kwargs), os._exit(9))
run_job.apply(args=[int(sys.argv[1])])
"""


def attempt(call, *args, **kwargs):
    try:
        return call(*args, **kwargs)
    except Refused as refusal:
        return refusal


def refusals(outcomes):
    return [str(outcome) for outcome in outcomes if isinstance(outcome, Refused)]


def ready(world):
    world.paper(deaths=[1, 2], goals=["primary"])
    world.scar(1, 1)
    world.scar(2, 3)


def assert_applied_once(world):
    assert (world.earned(1), world.earned(2)) == (["crippled"], ["fatigued"])
    assert (world.stage.status, track(world.campaign).points, HistoryLine.objects.count()) == ("done", 3, 8)


def test_a_double_click_makes_one_starter_campaign(shared_world):
    at_once(*[partial(create_starter, shared_world.master.user, key="click")] * 3)
    assert (Campaign.objects.count(), Character.objects.count()) == (2, 12)


def test_a_double_click_opens_one_stage(shared_world):
    stages = at_once(*[partial(services.start, shared_world.planned(1), 1) for _ in range(4)])
    assert (len(set(stages)), Battle.objects.count()) == (1, 1)


def test_a_battle_is_left_once_and_a_die_rolled_once(shared_world):
    world = shared_world
    world.start()
    world.play(ServerRoll(), Correct("wounds_left", 0, "pg1"), EndBattle())
    at_once(*[partial(results.leave_battle, world.stage) for _ in range(3)])
    at_once(*[partial(rewards.ask_server, world.reward(1, "scar")) for _ in range(3)])
    at_once(*[partial(run_job.apply, args=[Job.objects.get().pk], throw=True)] * 3)
    reward = world.stage.rewards.get()
    assert (len(reward.faces), reward.by_server, world.stage.participants.count()) == (1, True, 6)


def test_of_two_faces_tapped_together_one_stands(shared_world):
    shared_world.paper(deaths=[1])
    taps = [partial(attempt, rewards.throw, shared_world.reward(1, "scar"), face) for face in (1, 3)]
    assert (len(refusals(at_once(*taps))), len(shared_world.reward(1, "scar").faces)) == (1, 1)


def test_confirming_and_delivering_many_times_applies_once(shared_world):
    ready(shared_world)
    at_once(*[partial(applying.confirm, shared_world.stage, 0) for _ in range(4)])
    job = Job.objects.get()
    at_once(*[partial(run_job.apply, args=[job.pk], throw=True)] * 4)
    applying.confirm(shared_world.stage, 0)
    applying.apply(shared_world.stage.pk, 0)
    assert_applied_once(shared_world)


@pytest.mark.slow
def test_a_worker_killed_halfway_leaves_nothing_and_another_finishes(shared_world):
    ready(shared_world)
    shared_world.confirm()
    job = Job.objects.get()
    killed = subprocess.run([sys.executable, "-c", DIE_AFTER_ONE_AWARD, str(job.pk)], cwd=ROOT, check=False)
    assert (killed.returncode, Award.objects.count(), shared_world.stage.status) == (9, 0, "applying")
    end_leases()
    with worker():
        assert wait(job, 60).attempts == 2
    assert_applied_once(shared_world)


def test_a_job_for_a_stage_that_was_taken_back_is_dropped(world, run_jobs):
    ready(world)
    world.confirm()
    applying.take_back(world.stage, 0)
    run_jobs()
    assert (Award.objects.count(), world.stage.status) == (0, "reckoning")
    world.confirm()
    run_jobs()
    assert_applied_once(world)


def test_a_failed_job_shows_on_the_live_page_and_can_be_retried(world, run_jobs):
    ready(world)
    world.confirm()
    master, before = world.client(world.master), campaign_revision(world.fresh())
    assert "Updating the sheets" in master.get(world.url("stage", 1)).text
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(applying.awards, "grant", None)
        run_jobs(check=False)
    assert campaign_revision(world.fresh()) != before
    assert "could not be updated" in master.get(world.url("stage", 1)).text
    assert not HistoryLine.objects.exists()
    master.post(world.url("confirm", 1), {"attempt": 0})
    run_jobs()
    assert_applied_once(world)


def test_of_two_people_taking_one_character_one_is_told_who_did(shared_world):
    people = (shared_world.anna, shared_world.bruno)
    told = refusals(at_once(*[partial(attempt, seats.take, one, shared_world.slot(3)) for one in people]))
    assert len(told) == 1
    assert str(shared_world.slot(3).player) in told[0]


def test_of_two_newcomers_asking_for_one_character_one_joins(shared_world):
    world = shared_world
    joins = [partial(attempt, members.join, world.fresh(), name, world.slot(3)) for name in ("Cleo", "Dino")]
    assert (len(refusals(at_once(*joins))), world.campaign.members.count()) == (1, 4)


def test_a_one_time_link_opened_twice_at_once_works_once(shared_world):
    passes.issue(shared_world.campaign, shared_world.anna)
    uses = [
        partial(attempt, passes.take_seat_back, passes.open_passes().get(), phone, None) for phone in "ab"
    ]
    assert len(refusals(at_once(*uses))) == 1


def test_a_loan_made_after_the_stage_outlasts_taking_it_back(world):
    ready(world)
    world.close()
    world.campaign.slots.filter(number=3).update(lent_to=world.anna)
    applying.take_back(world.stage, 0)
    world.close()
    assert world.slot(3).lent_to == world.anna
