"""One wrong tap at the end of a stage, or in the party, can be taken back."""

import pytest

from battles import services as battles
from campaign.aftermath import applying, results
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.home.services import create
from campaign.models import Stage
from campaign.party import services as party
from campaign.stages.services import open_epilogue
from characters.models import Kind
from common.refusals import Refused
from engine.data.commands import MASTER, Correct, EndBattle, EndTurn, ServerRoll


def test_until_confirm_the_master_returns_to_the_battle_where_it_was(world):
    world.start()
    world.play(ServerRoll(), Correct("wounds_left", 0, "pg1"))
    before, master = world.state, world.client(world.master)
    world.play(EndBattle())
    master.post(world.url("leave_battle", 1))
    world.scar(1, 3)
    assert "Back to the battle" in master.get(world.url("stage", 1)).text
    for _tap in range(2):
        assert master.post(world.url("return_to_battle", 1)).url == world.stage.get_absolute_url()
    assert (world.stage.status, world.state, world.stage.rewards.count()) == ("fighting", before, 0)

    world.play(EndTurn(before.turn.unit), EndBattle())
    results.leave_battle(world.stage)
    assert world.reward(1, Kind.SCAR).faces == [3]
    world.close()
    assert world.earned(1) == ["fatigued"]


def test_a_battle_that_ended_by_itself_comes_back_ended_with_its_undo(world):
    battle = world.start().battle
    world.play(ServerRoll())
    world.play(*(Correct("wounds_left", 0, f"pg{number}") for number in range(1, 7)))
    results.leave_battle(world.stage)
    results.return_to_battle(world.stage, world.master)
    assert world.state.ending
    battle.refresh_from_db()
    battles.undo(battle, battles.Actor(MASTER), battles.last_step(battle).number)
    assert not world.state.ending


def test_a_confirmed_battle_stays_closed_even_when_its_awards_are_taken_back(world):
    world.start()
    world.fight()
    world.close()
    applying.take_back(world.stage, 0)
    assert "Back to the battle" not in world.client(world.master).get(world.url("stage", 1)).text
    with pytest.raises(Refused):
        results.return_to_battle(world.stage, world.master)


def test_switching_a_death_or_a_crate_off_and_on_keeps_the_die(world):
    stage = world.paper(deaths=[1], crates=[2])
    world.scar(1, 3)
    world.modify(2, 4)
    for on in (False, True):
        results.set_died(stage, world.slot(1), died=on)
        results.set_crates(stage, world.slot(2), int(on))
        assert stage.rewards.count() == 2 * on
    results.set_died(stage, world.slot(3), died=True)
    world.scar(3, 1)
    results.set_died(stage, world.slot(3), died=False)
    world.close()
    assert [world.earned(number) for number in (1, 2, 3)] == [["fatigued"], ["mastery"], []]


def test_a_die_that_was_set_aside_does_not_come_back_as_a_duplicate(world):
    stage = world.paper(crates=[2, 2])
    world.modify(2, 4, crate=2)
    results.set_crates(stage, world.slot(2), 1)
    world.modify(2, 4)
    results.set_crates(stage, world.slot(2), 2)
    assert [reward.faces for reward in stage.rewards.all()] == [[4], []]


def test_a_stale_tab_does_not_confirm_results_that_it_has_not_shown(world):
    stage, master = world.paper(), world.client(world.master)

    def form():
        return {"attempt": 0, "version": master.get(world.url("stage", 1)).context["version"]}

    stale = form()
    results.tick_goal(stage, "primary", done=True)
    assert "have just changed" in master.post(world.url("confirm", 1), stale, follow=True).text
    assert world.stage.status == Stage.Status.RECKONING
    master.post(world.url("confirm", 1), form())
    assert world.stage.status == Stage.Status.APPLYING


def test_a_veteran_brought_in_by_mistake_is_taken_out_and_free_again(world):
    open_epilogue(world.campaign, 1)
    world.close()
    veterans = [world.slot(number).character for number in (1, 2, 3)]
    world.campaign, third = (create(world.master.user, name) for name in ("Second", "Third"))
    for veteran in veterans[:2]:
        party.enlist(world.campaign, veteran)
    world.client(world.master).post(world.url("take_out", 1))
    party.enlist(third, veterans[0])
    party.enlist(world.campaign, veterans[2])
    copy = import_archive(None, archive(world.campaign))
    for campaign in (world.campaign, copy):
        assert [slot.key for slot in campaign.slots.all()] == ["pg2", "pg3"]


@pytest.mark.parametrize("stage", ["start", "paper"])
def test_a_character_who_has_played_can_only_retire(world, stage):
    getattr(world, stage)()
    with pytest.raises(Refused):
        party.take_out(world.slot(1))


def test_a_sheet_that_cannot_be_saved_is_not_opened_for_editing(world):
    world.paper()
    master = world.client(world.master)
    assert world.url("edit_character", 1) not in master.get(world.url("character", 1)).text
    page = master.get(world.url("edit_character", 1), follow=True)
    assert page.redirect_chain == [(world.url("character", 1), 302)]
    assert "Confirm the end of the stage" in page.text
