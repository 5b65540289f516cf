import random

import msgspec
import pytest
from django.utils import translation
from msgspec.structs import replace

from accounts.signals import first_account_created
from characters.models import Character, Kind
from characters.services.tables import standard_table
from characters.starter import create_party
from engine import bots
from engine.data.commands import MASTER
from engine.driver import Driver
from missions.archive import MissionRecord, mission_record
from missions.models import EnemyProfile, Mission, Secondary
from missions.services import setup_of
from missions.starter import create_missions, starter_campaign
from stratagems.models import Card, Deck

LIBRARY = (Mission, EnemyProfile, Secondary, Card, Deck)


@pytest.mark.rule("CAMP-1", "CAMP-2")
def test_a_set_up_has_the_primary_and_secondaries_drawn_without_repeats(things):
    thrown = []

    def die(sides):
        thrown.append(sides)
        return 2

    setup = setup_of(things.mission, die)

    assert thrown == [7, 6]
    assert [(goal.name, goal.points) for goal in setup.goals] == [
        ("Restart the Relay", 3),
        ("Salvage Rights", 1),
        ("Ahead of the Beat", 1),
    ]
    assert [profile.key for profile in setup.profiles] == ["profile1", "profile2", "profile3"]


@pytest.mark.parametrize("language", ["it", "en"])
def test_every_starter_mission_is_played_to_its_end(owner, language):
    dice = random.Random(1)

    def die(sides):
        return dice.randint(1, sides)

    with translation.override(language):
        party = tuple(one.to_engine(f"pg{n}") for n, one in enumerate(create_party(owner)))
        missions = create_missions(owner)
    for mission in missions:
        setup = replace(setup_of(mission, die), party=party)
        driver = Driver.start(setup, die)
        while not driver.battle.ending:
            driver.send(MASTER, [bots.next_command(driver.battle, die)])

        assert driver.battle.round >= max(wave.round for wave in setup.waves) > 1
        assert all(held.rule != "note" for one in setup.profiles for w in one.weapons for held in w.rules)


def test_a_second_starter_campaign_reuses_the_library_with_its_changes(owner):
    first = create_missions(owner)
    counts = [model.objects.count() for model in LIBRARY]
    Mission.objects.filter(pk=first[0].pk).update(name="Mine")
    first[2].delete()

    with translation.override("it"):
        second = create_missions(owner)
        assert starter_campaign().name == "Il Coro sotto il sale"

    assert [mission.name for mission in second] == ["Mine", "The Road of Wrecks", "Il Pozzo Maestro"]
    assert [model.objects.count() for model in LIBRARY] == counts


def test_the_first_account_adopts_what_the_demo_made(owner):
    create_missions(None)
    create_party(None)
    standard_table(Kind.SCAR)

    first_account_created.send(None, user=owner)

    assert {row.owner for model in (*LIBRARY, Character) for row in model.objects.all()} == {owner}
    assert standard_table(Kind.SCAR).owner is None


def test_a_missions_record_does_not_depend_on_database_ids(things):
    record = mission_record(things.mission)

    assert (len(record.profiles), len(record.secondaries), len(record.deck.cards)) == (3, 7, 24)
    assert mission_record(create_missions(None)[0]) == record
    assert msgspec.json.decode(msgspec.json.encode(record), type=MissionRecord) == record
