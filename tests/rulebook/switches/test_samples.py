import random

import pytest
from django.utils import translation

import engine
from accounts.services import create_account
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from engine.bots import next_command
from engine.data.commands import MASTER
from engine.driver import Driver
from missions.models import Mission
from missions.samples import create_sample, samples
from missions.services import setup_of
from rulebook.families import families
from tests.campaign.archive.rich import undated
from tests.campaign.world import PASSWORD, signed_in

KEYS = {"sample": "sample_dropzone"}


def test_a_sample_is_offered_once_its_family_is_on_and_added_once(world, master):
    assert "Sample missions" not in master.get(world.url("settings")).text
    master.post(world.url("add_sample"), KEYS)
    assert world.campaign.planned_missions.count() == 6
    world.set_rules(modules=("buildings",))
    page = master.get(world.url("settings")).text
    assert ("Three Keys in Tollgate" in page, "The Lighthouse Lens" in page) == (True, False)
    for _tap in range(2):
        assert master.post(world.url("add_sample"), KEYS).url == world.url("missions")
    assert [planned.mission.name for planned in world.campaign.planned_missions.all()[6:]] == [
        "Three Keys in Tollgate"
    ]
    assert Mission.objects.count() == 7
    assert "In the campaign" in master.get(world.url("settings")).text


def test_only_a_master_of_the_campaign_adds_one(world):
    world.set_rules(modules=("buildings",))
    others = (world.anna.user, create_account("Sergio", PASSWORD), None)
    assert [signed_in(user).post(world.url("add_sample"), KEYS).status_code for user in others] == [
        404,
        404,
        302,
    ]
    assert world.campaign.planned_missions.count() == 6


@pytest.mark.parametrize("language", ["it", "en"])
def test_the_samples_pass_the_checks_of_an_import(world, language):
    with translation.override(language):
        offered = samples([family.modules[0] for family in families()])
        for position, sample in enumerate(offered, 7):
            world.campaign.planned_missions.create(
                mission=create_sample(world.master.user, sample), position=position
            )
    assert len(offered) == 3
    assert undated(import_archive(None, archive(world.campaign))) == undated(world.campaign)


@pytest.mark.parametrize("family", families(), ids=lambda family: family.key)
def test_bots_play_each_sample_to_its_end_with_its_modules(world, family):
    modules = family.modules[:1] if family.key == "allocation" else family.modules
    world.set_rules(modules=modules, round_limit=4)
    mission, dice = create_sample(world.master.user, *samples(modules)), random.Random(1)
    party = tuple(world.slot(n).character.to_engine(f"pg{n}") for n in range(1, 5))

    def die(sides):
        return dice.randint(1, sides)

    driver = Driver.start(setup_of(mission, die, party, world.fresh().house_rules), die)
    assert any(unit.traits for unit in engine.view(driver.battle, MASTER).units.values())
    for _step in range(5000):
        if not driver.battle.ending:
            driver.send(MASTER, [next_command(driver.battle, die)])
    assert driver.battle.ending
