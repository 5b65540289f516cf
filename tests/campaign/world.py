"""A campaign to test against: the starter party and missions, a master, and two players.

Anna plays the first character and Bruno the second. Characters go by their number, from 1.
"""

from dataclasses import dataclass

from django.test import Client
from django.urls import reverse

from accounts.services import create_account
from battles.services import Actor, play
from battles.store import state_of
from campaign.aftermath import applying, results, rewards
from campaign.home.services import configure, create_starter
from campaign.models import Campaign, Member
from campaign.people.members import join
from campaign.stages import services
from campaign.story.forks import Ways
from characters.models import Kind
from engine.data.commands import MASTER, Correct, EndBattle, EndTurn, Score, ServerRoll, Use
from engine.data.setup import HouseRules
from missions.models import Mission, Wave
from missions.scenes.models import Scene
from tests.support.prebuilt import prebuilt

PASSWORD = "a long password"


def scripted(*faces):
    """A die that gives these faces and no more. Its `left` are those still to come."""

    def die(sides):
        assert die.left[0] <= sides
        return die.left.pop(0)

    die.left = list(faces)
    return die


def ones(_sides):
    return 1


def signed_in(user):
    client = Client(headers={"Accept-Language": "en"})
    if user:
        client.force_login(user)
    return client


@dataclass
class World:
    campaign: Campaign
    master: Member
    anna: Member
    bruno: Member

    def client(self, member):
        return signed_in(member and member.user)

    def url(self, name, *args):
        return reverse(f"campaign:{name}", args=[self.campaign.pk, *args])

    def fresh(self):
        return Campaign.objects.get(pk=self.campaign.pk)

    def slot(self, number):
        return self.fresh().slots.get(number=number)

    def planned(self, position):
        return self.fresh().planned_missions.get(position=position)

    @property
    def stage(self):
        return self.fresh().stages.last()

    @property
    def state(self):
        return state_of(self.stage.battle)

    def reward(self, character, kind, number=1):
        return self.stage.rewards.get(slot__number=character, kind=kind, number=number)

    def earned(self, character):
        return [award.rule for award in self.slot(character).character.awards.all()]

    def set_rules(self, tables=(), **rules):
        campaign = self.fresh()
        chosen = {kind: campaign.table(kind) for kind in Kind} | {table.kind: table for table in tables}
        configure(campaign, campaign.name, HouseRules(**rules), chosen, campaign.settings_revision)

    def start(self, mission=1, die=ones):
        return services.start(self.planned(mission), services.next_number(self.campaign), die=die)

    def play(self, *commands, die=ones):
        play(self.stage.battle, Actor(MASTER, self.master.user), commands, die=die)

    def fight(self, *, crates=(), deaths=(), goals=()):
        """Plays the open battle to its end. `crates` are opened in round 1, each by another character."""
        self.play(ServerRoll())
        for crate, character in enumerate(sorted(crates), 1):
            while (acting := self.state.turn.unit) != f"pg{character}":
                self.play(EndTurn(acting))
            self.play(Use("interact", acting, f"crate{crate}"))
        for character in deaths:
            self.play(Correct("wounds_left", 0, f"pg{character}"))
        self.play(*(Score(goal.key, goal.key in goals) for goal in self.state.goals), EndBattle())
        results.leave_battle(self.stage)

    def paper(self, mission=1, *, crates=(), deaths=(), goals=()):
        stage = services.record_from_paper(self.planned(mission), services.next_number(self.campaign))
        for character in set(crates):
            results.set_crates(stage, self.slot(character), crates.count(character))
        for character in deaths:
            results.set_died(stage, self.slot(character), died=True)
        for goal in goals:
            results.tick_goal(stage, goal, done=True)
        return stage

    def scar(self, character, face):
        rewards.throw(self.reward(character, Kind.SCAR), face)

    def modify(self, character, face, *, weapon=1, crate=1):
        reward = self.reward(character, Kind.MODIFICATION, crate)
        rewards.choose_weapon(reward, reward.slot.character.weapons.get(number=weapon))
        rewards.throw(reward, face)

    def confirm(self):
        applying.confirm(self.stage, self.stage.attempt)

    def close(self):
        """Confirms the end of the stage, and does its job's work here and now."""
        self.confirm()
        applying.apply(self.stage.pk, self.stage.attempt)


def flatten(campaign):
    """Leaves the starter's six main missions in a row, two to a chapter, with no story and no scenes."""
    campaign.planned_missions.update(**Ways()._asdict())
    campaign.passages.all().delete()
    missions = Mission.objects.filter(owner=campaign.owner)
    missions.update(story_data=None)
    Scene.objects.filter(mission__in=missions).delete()
    Wave.objects.filter(mission__in=missions).update(lurking=False)
    aside = missions.filter(starter_key__in=["salt_beds", "salt_pens"])
    campaign.planned_missions.filter(mission__in=aside).delete()
    aside.delete()
    for position, planned in enumerate(campaign.planned_missions.all(), 1):
        campaign.planned_missions.filter(pk=planned.pk).update(position=position, chapter=(position + 1) // 2)
    return campaign


@prebuilt
def build(master="Marta", *, open_stage=True, story=False):
    """With `open_stage`, a battle is waiting for its first initiative. With `story`, the starter is whole."""
    campaign = create_starter(create_account(master, PASSWORD))
    if not story:
        flatten(campaign)
    first, second = campaign.slots.all()[:2]
    world = World(
        campaign, campaign.members.get(), join(campaign, "Anna", first), join(campaign, "Bruno", second)
    )
    if open_stage:
        world.start()
    return world


def play_a_stage(world):
    """A stage won at the cost of Anna's character, and a second one under way."""
    world.start()
    world.fight(deaths=[1], crates=[2], goals=["primary"])
    world.scar(1, 1)
    world.modify(2, 3)
    world.close()
    world.start(2)
    return world
