"""Fills a database with a bit of everything, through the services."""

from random import Random

from msgspec.structs import replace

from accounts import invitations, passwords, tokens
from accounts.models import Token, User, digest_of
from battles import services as battles
from battles.tasks import throw_in_tray
from campaign.aftermath import rewards
from campaign.forecasts import services as forecasts
from campaign.history import background
from campaign.home import deletion
from campaign.home.services import create
from campaign.masterless.services import go_without
from campaign.party.proposals import propose
from campaign.people import passes
from campaign.stages.services import open_epilogue
from characters.drafts import Draft
from characters.models import Kind
from engine import options
from engine.bots import next_command
from engine.data.commands import MASTER, Attack, EndTurn, ServerRoll
from engine.data.dice import Dice
from skirmish import content, people
from skirmish import services as skirmishes
from skirmish.data import Choices
from skirmish.squads.services import copy_ready_made
from tests.campaign.archive.rich import AWKWARD, enrich, jpeg, sixes
from tests.campaign.masterless.table import decide
from tests.campaign.world import build
from tests.missions.catalogue.export import loaded
from tests.released import files
from tests.rulebook.switches.fitted import fit_everything, most_modules
from tests.support.jobs import run_pending

FORECAST_GAMES = 10


def _bots_play(battle, commands):
    rng, master = Random(1), battles.Actor(MASTER)

    def die(sides):
        return rng.randint(1, sides)

    for _ in range(commands):
        battles.play(battle, master, [next_command(battles.state_of(battle), die)], die=die)


def _pause_with_a_reroll_open(world):
    battle = world.start(3).battle
    world.play(ServerRoll())
    while world.state.turn.unit != "pg2":
        world.play(EndTurn(world.state.turn.unit))
    attack = next(one.command for one in options(world.state, MASTER) if isinstance(one.command, Attack))
    world.play(attack, ServerRoll(once=True), die=sixes)
    assert world.state.thrown
    battles.pause(battle, AWKWARD, jpeg(20))


def _paused():
    world = enrich(build(files.PAUSED, open_stage=False))
    _pause_with_a_reroll_open(world)
    character = world.slot(3).character
    template = Draft.of(character, character.weapons.all())
    propose(world.bruno, template, replace(template, name="Zoë <i>", wounds=7), portrait=jpeg())
    passes.issue(world.campaign, world.anna)
    background.start(world.master, "markdown")
    return world


def _veteran():
    world = build(files.VETERAN, open_stage=False)
    world.paper(deaths=[1], goals=["primary", "secondary1", "secondary2"])
    world.scar(1, 1)
    world.close()
    open_epilogue(world.fresh(), 2)
    world.close()


def _modular():
    world = build(files.MODULAR, open_stage=False)
    world.set_rules(modules=most_modules())
    fit_everything()
    forecasts.start(world.master, world.planned(1).mission, seed=1, games=FORECAST_GAMES)
    _bots_play(world.start().battle, 30)
    return world


def _alone():
    """The whole starter with no master: a stage won, whose rewards wait, and the next under way."""
    world = build(files.ALONE, open_stage=False, story=True)
    go_without(world.campaign)
    world.start()
    _bots_play(world.stage.battle, 60)
    decide(world, world.anna, won=True)
    for reward in world.stage.rewards.all():
        (world.scar if reward.kind == Kind.SCAR else world.modify)(reward.slot.number, 3)
    world.close()
    _bots_play(world.start(2).battle, 30)
    loaded(world.master.user)
    return world


def _skirmishes(owner):
    original = content.ready_made()["watch"]
    copy_ready_made(owner, original)
    over, under_way = (skirmishes.create(owner, Choices(original.lineup()), seed=seed) for seed in (1, 2))
    people.join(under_way, AWKWARD)
    for skirmish in (over, under_way):
        skirmishes.start(skirmish, skirmish.seed)
        _bots_play(skirmish.battle, 15)
    skirmishes.finish(over, owner, give_up=True)


def _owner(user):
    User.objects.filter(pk=user.pk).update(is_staff=True)
    invitations.invite(AWKWARD)
    passwords.start_reset(User.objects.get(name=files.VETERAN))
    tokens.issue(user, AWKWARD)
    Token.objects.update(digest=digest_of(files.TOKEN))


def _leave_jobs_pending(paused, modular):
    throw_in_tray(paused.stage.battle, battles.Actor(MASTER), Dice(3, 6, 40))
    forecasts.start(modular.master, modular.planned(2).mission, seed=2, games=FORECAST_GAMES)
    deletion.delete(create(paused.master.user, "Deleted").pk)
    world = build(files.RECKONING, open_stage=False)
    world.start()
    world.fight(deaths=[2, 4], crates=[5], goals=["primary"])
    world.scar(2, 3)
    rewards.ask_server(world.reward(4, Kind.SCAR), seed=1)


def fill():
    """Returns the paused campaign, one with a long story, and missions that have values for the modules."""
    paused, modular, alone = _paused(), _modular(), _alone()
    _veteran()
    _skirmishes(paused.master.user)
    _owner(paused.master.user)
    run_pending()
    _leave_jobs_pending(paused, modular)
    return paused.fresh(), alone.fresh(), [modular.planned(position).mission for position in (1, 6)]
