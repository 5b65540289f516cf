"""The most that the editors let a master save comes back from an archive, and from a pack."""

from datetime import UTC, datetime

import pytest
from django.urls import reverse

from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.models import Campaign, PartySlot, Stage
from characters.models import HistoryLine
from missions.models import Mission, Secondary
from missions.packs.services import export_pack, import_pack
from tests.api.caller import Caller
from tests.campaign.archive.rich import undated
from tests.printing.extremes import make_monster, make_veteran
from tests.stratagems.library import submit


def comes_back(world, heir):
    assert undated(import_archive(heir, archive(world.campaign))) == undated(world.campaign)


def packs_back(missions, heir):
    pack = export_pack(missions)
    return export_pack(import_pack(heir, pack).added) == pack


def secondaries(owner, count):
    return Secondary.objects.bulk_create(Secondary(owner=owner, name=f"Errand {n}") for n in range(count))


@pytest.mark.slow
def test_a_pool_of_hundreds_and_a_stage_on_paper_that_lists_it(world, heir):
    mission, pool = world.planned(1).mission, secondaries(world.master.user, 250)
    url = reverse("missions:edit", args=[mission.pk])
    assert (
        submit(world.client(world.master), url, {"secondaries": [one.pk for one in pool]}).status_code == 302
    )
    assert len(world.paper().goals) == 251
    mission.refresh_from_db()
    assert packs_back([mission], heir)
    comes_back(world, heir)


@pytest.mark.slow
def test_a_pool_of_more_than_a_thousand(world, heir):
    mission = world.planned(1).mission
    mission.secondaries.set(secondaries(world.master.user, 1001))
    assert packs_back([mission], heir)


def test_all_of_a_large_library_in_one_pack(world, heir):
    owner = world.master.user
    missions = Mission.objects.bulk_create(
        Mission(owner=owner, name=f"M{n}", primary="Win") for n in range(101)
    )
    assert packs_back(missions, heir)


@pytest.mark.slow
def test_the_fullest_sheets_in_an_open_battle(world, heir):
    make_veteran(world.slot(1).character)
    monster = make_monster(world.master.user)
    url = reverse("missions:edit_profile", args=[monster.pk])
    keywords = ",".join(f"k{number}" for number in range(10, 50))
    assert submit(world.client(world.master), url, {"keywords": keywords}).status_code == 302
    world.planned(1).mission.waves.create(profile=monster, count=2)
    world.start()
    comes_back(world, heir)


def test_what_was_played_with_a_dead_clock(world, heir):
    world.paper()
    world.close()
    epoch = datetime(1970, 1, 1, tzinfo=UTC)
    Campaign.objects.update(created_at=epoch)
    Stage.objects.update(started_at=epoch)
    assert HistoryLine.objects.update(at=epoch)
    comes_back(world, heir)


def test_a_party_with_a_gap_in_its_numbers(world, heir):
    PartySlot.objects.get(number=4).delete()
    comes_back(world, heir)


@pytest.mark.parametrize("rule", [{"label": "x" * 5000}, {"label": "a\0b"}, {"uses": 10**6}])
def test_the_api_takes_no_newcomer_that_an_archive_could_not_hold(world, heir, rule):
    battle = world.start().battle
    stats = dict.fromkeys(
        ("move", "strength", "toughness", "wounds", "melee_skill", "ballistic_skill", "save"), 3
    )
    weapon = {"key": "w1", "name": "Claw", "rules": [{"rule": "note", **rule}]}
    arrival = {"do": "arrive", "sheet": {"key": "new", "name": "Rat", "stats": stats, "weapons": [weapon]}}
    body = {"commands": [arrival], "revision": battle.entries.count()}
    refusal = Caller(world.master.user).refused("post", f"battles/{battle.pk}/commands/", body)
    assert refusal == (400, "invalid", "commands[0].sheet")
