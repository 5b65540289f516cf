"""Slips and changes of mind at the end of a stage."""

from html import unescape

import pytest

from campaign.aftermath import applying, results, rewards
from campaign.home import deletion
from characters.models import Kind
from common.refusals import Refused
from tests.campaign.careers.deeds import closed, sequel_to, skirmish_at_the_station, tv, words
from tests.campaign.careers.test_ceremony import phone, settle, tell
from tests.campaign.party.sagas import finish


@pytest.mark.rule("CAREER-1")
def test_a_player_takes_back_a_real_die_and_what_followed_from_it(world):
    world.paper(crates=[1])
    world.modify(1, 6)
    rewards.give(world.reward(1, Kind.MODIFICATION), world.slot(2).character.weapons.first())
    tell(world, "character-1")
    assert "Wrong die" in phone(world, world.anna)
    assert settle(world, world.bruno, 1, Kind.MODIFICATION, withdraw="").status_code == 404
    for _tap in range(2):
        assert "Only the master" not in settle(world, world.anna, 1, Kind.MODIFICATION, withdraw="").text
    settle(world, world.anna, 1, Kind.MODIFICATION, face=3)
    world.close()
    assert (world.earned(1), world.earned(2)) == (["piercing"], [])


@pytest.mark.rule("CAREER-1")
def test_a_player_never_takes_back_the_apps_die(world, run_jobs):
    world.paper(deaths=[1])
    tell(world, "character-1")
    settle(world, world.anna, 1, Kind.SCAR, server="")
    assert "Only the master" in settle(world, world.anna, 1, Kind.SCAR, withdraw="").text
    run_jobs()
    reward = world.reward(1, Kind.SCAR)
    assert "Wrong die" not in phone(world, world.anna)
    api = f"/api/v1/campaigns/{world.campaign.pk}/stages/1/rewards/{reward.pk}/"
    assert (
        "Only the master" in world.client(world.anna).post(api, {"withdraw": True}, "application/json").text
    )
    assert "Somebody has rolled already" in settle(world, world.anna, 1, Kind.SCAR, face=1).text
    assert world.reward(1, Kind.SCAR).faces == reward.faces != []


@pytest.mark.rule("CAREER-2")
def test_going_back_to_the_battle_keeps_the_masters_words_and_names_what_it_drops(world):
    skirmish_at_the_station(world)
    master = world.client(world.master)
    results.reword(world.stage, world.slot(1), line="Never blinks", felled_by="A ladder")
    assert "corrections are dropped" not in master.get(world.url("stage", 1)).text
    results.set_crates(world.stage, world.slot(2), 1)
    results.set_died(world.stage, world.slot(3), died=True)
    results.tick_goal(world.stage, "primary", done=False)
    world.modify(2, 3)
    page = unescape(master.get(world.url("stage", 1)).text)
    assert f"• {world.slot(2)}: crates from 0 to 1 ({world.reward(2, Kind.MODIFICATION).name})" in page
    assert f"• {world.slot(3)}: marked as dead" in page
    assert f"• {world.stage.goals[0].name}: Not achieved" in page

    results.return_to_battle(world.stage, world.master)
    assert master.get(world.url("export", "json")).json()["stages"][0]["parts"] == []
    assert f"{world.slot(1)} falls" in words(master.get(world.url("history")))
    results.leave_battle(world.stage)
    tell(world, "character-1")
    assert "Never blinks Struck down by A ladder in round 1" in tv(world)
    assert [one.crates for one in world.stage.participants.all()] == [1, 0, 0, 0, 0, 0]


@pytest.mark.rule("CAREER-7")
def test_a_finale_says_beforehand_that_its_sequel_must_go_first(world):
    closed(world)
    sequel = sequel_to(finish(world))
    page = phone(world, world.master)
    assert ("Take it back" in page, f"first delete its sequel, “{sequel.campaign}”" in page) == (False, True)
    with pytest.raises(Refused, match="first delete its sequel"):
        applying.take_back(world.stage, world.stage.attempt)
    deletion.delete(sequel.campaign.pk)
    assert "Take it back" in phone(world, world.master)
