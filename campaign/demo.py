"""Bots play a campaign through the services and jobs that people use."""

from django.utils.translation import gettext as _

from battles.services import Actor, play
from battles.store import state_of
from campaign.aftermath import applying, results, rewards
from campaign.aftermath.rewards_due import Step, row_of, step_of
from campaign.models import Campaign, Reward, Stage
from campaign.stages import planned_missions, services
from characters.services.awards import asks
from common.refusals import Refused
from engine.bots import next_command
from engine.data.commands import MASTER
from engine.driver import Die
from jobs.models import Job
from jobs.services import wait

JOB_SECONDS = 120
SEEDS = 2**31


def _await(job: Job | None) -> None:
    if job and wait(job, JOB_SECONDS).status == Job.Status.FAILED:
        raise Refused(_("A background job failed: %(error)s") % {"error": job.error})


def _settle(reward: Reward, die: Die) -> None:
    while not (step := step_of(reward)).settled:
        if step == Step.WEAPON:
            weapons = list(reward.slot.character.weapons.all())
            rewards.choose_weapon(reward, weapons[die(len(weapons)) - 1])
        elif step == Step.CHOICE:
            choices = asks(row_of(reward)).choices
            rewards.choose(reward, choices[die(len(choices)) - 1])
        elif step == Step.CARD:
            cards = list(rewards.masters_cards(reward.stage.campaign))
            rewards.choose_card(reward, cards[die(len(cards)) - 1])
        else:
            rewards.ask_server(reward, seed=die(SEEDS))
            _await(reward.job)
            reward.refresh_from_db()


def play_stage(campaign: Campaign, die: Die, *, last: bool = False) -> Stage:
    """Plays the next mission or, when all have been played, each of them again in turn. It needs a worker.

    Only the `last` may end the campaign.
    """
    number, every_planned = services.next_number(campaign), list(campaign.planned_missions.all())
    stage = services.start(
        planned_missions.next_planned(campaign) or every_planned[(number - 1) % len(every_planned)],
        number,
        die=die,
    )
    assert stage.battle is not None
    while not (state := state_of(stage.battle)).ending:
        play(stage.battle, Actor(MASTER), [next_command(state, die)], die=die)
    results.leave_battle(stage)
    if stage.finale and not last:
        results.set_finale(stage, finale=False)
    for reward in stage.rewards.all():
        _settle(reward, die)
    applying.confirm(stage, stage.attempt)
    _await(stage.job)
    stage.refresh_from_db()
    return stage
