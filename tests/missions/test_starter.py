import random

import msgspec
import pytest
from django.utils import translation

from accounts.signals import first_account_created
from campaign.home.services import create_starter
from campaign.story.starter import starter_campaign
from characters.models import Character, Kind
from characters.services.tables import standard_table
from characters.starter import create_party
from engine import bots
from engine.data.commands import MASTER
from engine.data.goals import GoalKind
from engine.driver import Driver
from engine.planning import lack
from missions.archive import MissionRecord, mission_record
from missions.boards.data import Zone, board_of
from missions.models import EnemyProfile, Mission, Secondary
from missions.restore import restore_mission
from missions.services import setup_of
from missions.starter import create_missions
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


@pytest.mark.parametrize(("language", "size"), [("it", 6), ("en", 3)])
def test_every_starter_mission_is_played_to_its_end(owner, language, size):
    dice = random.Random(1)

    def die(sides):
        return dice.randint(1, sides)

    with translation.override(language):
        party = tuple(one.to_engine(f"pg{n}") for n, one in enumerate(create_party(owner)))[:size]
        missions = create_missions(owner)
    for mission in missions:
        setup = setup_of(mission, die, party)
        driver = Driver.start(setup, die)
        while not driver.battle.ending:
            driver.send(MASTER, [bots.next_command(driver.battle, die)])

        assert driver.battle.round > 1
        assert not any(lack(one.task, setup, size) for one in mission.secondaries.all())
        sheets = (*party, *setup.profiles, *setup.allies)
        assert all(held.rule != "note" for one in sheets for w in one.weapons for held in w.rules)


def test_the_campaign_has_four_chapters_and_every_kind_of_goal(owner):
    planned_missions = list(create_starter(owner).planned_missions.all())
    missions = [planned.mission for planned in planned_missions]
    secondaries = Secondary.objects.filter(missions__in=missions).distinct()

    assert [planned.chapter for planned in planned_missions] == [1, 1, 2, 2, 3, 3, 4, 4]
    assert len(secondaries) == 12
    assert {one.task.kind for one in (*missions, *secondaries)} == set(GoalKind)
    assert EnemyProfile.objects.filter(waves__isnull=False).distinct().count() == 12
    for mission in missions:
        assert all([mission.briefing, mission.notes, mission.deck, mission.crates])
        assert {one.side for one in board_of(mission).pieces if isinstance(one, Zone)} == {"party", "enemy"}
        assert all(
            [mission.story.teaser, mission.story.victory, mission.story.defeat, mission.scenes.exists()]
        )


def test_the_italian_missions_are_within_the_editors_bounds(owner):
    with translation.override("it"):
        missions = create_missions(None)
    for mission in missions:
        assert mission_record(restore_mission(owner, mission_record(mission))) == mission_record(mission)


def test_a_second_starter_campaign_reuses_the_library_with_its_changes(owner):
    first = create_missions(owner)
    counts = [model.objects.count() for model in LIBRARY]
    Mission.objects.filter(pk=first[0].pk).update(name="Mine")
    first[2].delete()

    with translation.override("it"):
        second = create_missions(owner)
        assert starter_campaign().name == "Il Coro sotto il sale"

    assert [mission.name for mission in second[:3]] == ["Mine", "The Road of Wrecks", "Partita doppia"]
    assert [model.objects.count() for model in LIBRARY] == counts


def test_the_missions_of_an_earlier_starter_stay_as_they_are_beside_the_new_ones(owner):
    earlier = Mission.objects.create(
        owner=owner, starter_key="relay", name="The Silent Station", primary="Old"
    )

    first = create_starter(owner).planned_missions.first().mission

    assert (first.name, first.scenes.exists()) == ("The Silent Station (2)", True)
    assert mission_record(Mission.objects.get(pk=earlier.pk)) == mission_record(earlier)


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
