import pytest

from campaign.aftermath import applying, results, rewards
from campaign.aftermath.rewards_due import Step, step_of
from campaign.party import services as party
from campaign.stages.points import track
from characters.services.tables import copy_table, save_row
from common.refusals import Refused
from engine.data.commands import MASTER
from engine.views.units import view_unit
from tests.campaign.world import scripted


def values(world, key):
    return view_unit(world.state, MASTER, world.state.units[key]).values


def earn_scars(world, character, *faces):
    for face in faces:
        world.paper(deaths=[character])
        world.scar(character, face)
        if face == 2:
            rewards.choose(world.reward(character, "scar"), "melee_skill")
        world.close()


@pytest.mark.rule("SCAR-7")
def test_the_dead_roll_a_scar_and_come_back_whole_with_it(world):
    world.start()
    move = values(world, "pg1").move.value
    world.fight(deaths=[1])
    assert [(reward.slot.number, reward.kind) for reward in world.stage.rewards.all()] == [(1, "scar")]
    world.scar(1, 1)
    assert world.earned(1) == []
    world.close()
    world.start(2)
    now = values(world, "pg1")
    assert (now.move.value, now.wounds_left) == (move - 1, now.wounds.value)
    assert [modifier.rule for modifier in now.move.modifiers] == ["crippled"]


@pytest.mark.rule("SCAR-7")
def test_only_the_master_removes_a_scar(world):
    earn_scars(world, 1, 1)
    data = {"award": world.slot(1).character.awards.get().pk}
    assert world.client(world.anna).post(world.url("remove_scar", 1), data).status_code == 404
    assert world.earned(1) == ["crippled"]
    world.client(world.master).post(world.url("remove_scar", 1), data)
    assert world.earned(1) == []


@pytest.mark.rule("MOD-7")
def test_whoever_opened_a_crate_rolls_for_it_even_if_dead(world):
    world.start()
    ap = values(world, "pg2").weapons[1].ap.value
    world.fight(crates=[1, 2], deaths=[2])
    with pytest.raises(Refused):
        rewards.throw(world.reward(2, "modification"), 3)
    world.modify(1, 4)
    world.modify(2, 3, weapon=2)
    world.scar(2, 3)
    world.close()
    world.start(2)
    assert (world.earned(1), world.earned(2)) == (["mastery"], ["fatigued", "piercing"])
    assert values(world, "pg2").weapons[1].ap.value == ap + 1


@pytest.mark.rule("MOD-7")
def test_a_modification_moves_only_between_stages_and_by_its_holder_or_the_master(world):
    world.paper(crates=[1])
    world.modify(1, 3)
    world.close()
    award = world.slot(1).character.awards.get()

    def give(member, giver, taker):
        data = {"award": award.pk, "weapon": world.slot(taker).character.weapons.first().pk}
        return world.client(member).post(world.url("hand_over", giver), data).status_code

    assert (give(world.bruno, 1, 2), world.earned(2)) == (404, [])
    assert (give(world.anna, 1, 2), world.earned(1), world.earned(2)) == (302, [], ["piercing"])
    assert (give(world.master, 2, 3), world.earned(3)) == (302, ["piercing"])
    world.start(2)
    assert (give(world.master, 3, 1), world.earned(3)) == (302, ["piercing"])


@pytest.mark.rule("SCAR-8")
def test_a_real_die_that_repeats_a_scar_is_thrown_again(world):
    earn_scars(world, 1, 1)
    world.paper(deaths=[1])
    world.scar(1, 1)
    world.scar(1, 1)
    assert step_of(world.reward(1, "scar")) == Step.DIE
    world.scar(1, 4)
    assert world.reward(1, "scar").faces == [1, 4]
    world.close()
    assert world.earned(1) == ["crippled", "disgraced"]


@pytest.mark.rule("SCAR-8")
def test_the_server_rolls_again_past_what_the_weapon_has_or_is_about_to_get(world):
    world.paper(crates=[1])
    world.modify(1, 3)
    world.close()
    world.paper(crates=[1, 1, 1])
    world.modify(1, 4)
    world.modify(1, 3, weapon=2, crate=3)
    reward, die = world.reward(1, "modification", 2), scripted(3, 4, 6)
    rewards.choose_weapon(reward, reward.slot.character.weapons.first())
    rewards.ask_server(reward)
    rewards.roll(reward.pk, reward.asked, die)
    world.close()
    assert (world.earned(1), die.left) == (["piercing", "mastery", "precise", "piercing"], [])


@pytest.mark.rule("SCAR-8")
def test_with_all_six_scars_nothing_is_gained(world):
    earn_scars(world, 1, 1, 2, 3, 4, 5, 6)
    world.paper(deaths=[1])
    assert step_of(world.reward(1, "scar")) == Step.NOTHING
    world.close()
    assert len(world.earned(1)) == 6


def test_an_or_must_be_chosen_before_the_stage_is_confirmed(world):
    world.paper(deaths=[1])
    world.scar(1, 2)
    with pytest.raises(Refused):
        world.confirm()
    with pytest.raises(Refused):
        rewards.choose(world.reward(1, "scar"), "move")
    rewards.choose(world.reward(1, "scar"), "ballistic_skill")
    world.close()
    assert world.slot(1).character.awards.get().choice == "ballistic_skill"


def test_a_die_that_has_landed_stands_unless_the_master_clears_it(world):
    world.paper(deaths=[1])
    world.scar(1, 1)
    with pytest.raises(Refused):
        world.scar(1, 3)
    clear = {"reward": world.reward(1, "scar").pk, "clear": ""}
    assert world.client(world.anna).post(world.url("settle", 1, 1), clear).status_code == 404
    world.client(world.master).post(world.url("settle", 1, 1), clear)
    world.scar(1, 3)
    assert world.reward(1, "scar").rule == "fatigued"


def test_a_job_for_a_cleared_die_is_dropped(world, run_jobs):
    world.paper(deaths=[1])
    rewards.ask_server(world.reward(1, "scar"))
    rewards.clear(world.reward(1, "scar"))
    run_jobs()
    assert world.reward(1, "scar").faces == []


def test_correcting_the_results_keeps_the_other_dice(world):
    stage = world.paper(deaths=[1, 2])
    world.scar(1, 1)
    results.set_died(stage, world.slot(2), died=False)
    assert [reward.rule for reward in world.stage.rewards.all()] == ["crippled"]


def test_the_campaigns_own_table_is_used_as_it_was_when_rolled(world):
    table = copy_table(world.campaign.scars, world.master.user)
    row = table.rows.get(face=1)
    row.rule = "shamed"
    save_row(row, 0)
    world.set_rules([table])
    world.paper(deaths=[1])
    world.scar(1, 1)
    row.rule = "disgraced"
    save_row(row, 1)
    world.close()
    assert world.earned(1) == ["shamed"]


def test_taking_back_removes_points_and_awards_wherever_they_went(world):
    world.paper(deaths=[1], crates=[1], goals=["primary"])
    world.scar(1, 1)
    world.modify(1, 3)
    world.close()
    award = world.slot(1).character.awards.get(kind="modification")
    party.hand_over(world.slot(1), award, world.slot(2).character.weapons.first())
    applying.take_back(world.stage, 0)
    assert (world.earned(1), world.earned(2), track(world.campaign).points) == ([], [], 0)
    assert not world.slot(1).character.history.exists()
    with pytest.raises(Refused):
        applying.confirm(world.stage, 0)
    world.close()
    applying.take_back(world.stage, 0)
    assert (world.earned(1), world.earned(2), track(world.campaign).points) == (["crippled"], ["piercing"], 3)


def test_awards_stay_once_the_next_stage_has_started(world):
    earn_scars(world, 1, 1)
    first = world.stage
    world.start(2)
    with pytest.raises(Refused):
        applying.take_back(first, 0)
    assert world.earned(1) == ["crippled"]
