"""Playing a campaign with no master, each step from a player's own seat."""

from battles.access import seated
from battles.services import play
from campaign.aftermath import applying, results
from campaign.masterless import agreement
from engine.data.commands import EndBattle, Score, ServerRoll
from tests.campaign.world import ones


def send(world, member, *commands, die=ones):
    battle, actor = seated(member.user, world.stage.battle_id)
    return play(battle, actor, commands, die=die)


def decide(world, member, *, won):
    send(world, member, Score("primary", won), EndBattle())
    results.leave_battle(world.stage)


def to_the_end_of_a_stage(world):
    """Anna and Bruno have played, and the owner has not."""
    world.start()
    send(world, world.anna, ServerRoll())
    decide(world, world.bruno, won=True)


def agree(world, *members):
    for member in members:
        agreement.confirm(world.stage, member, world.stage.attempt)
    applying.apply(world.stage.pk, world.stage.attempt)
