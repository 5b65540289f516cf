import pytest

from engine.data.battle import Ending
from engine.data.commands import Charge, Evade, Mark, Move, Near, Result, Score, Use
from engine.data.events import Kind, standing
from engine.data.goals import Goal
from engine.data.refusals import Code
from engine.data.setup import Wave
from tests.engine.table import Table, enemy, gun, pg, player

pytestmark = pytest.mark.rule("TAC-2")


def reroll(throw=0, dice=(), unit="ada"):
    return Use("reroll", unit, throw=throw, dice=dice)


def test_it_keeps_the_dice_before_its_throw_and_rolls_the_rest_anew():
    table = Table(pg(weapons=[gun(attacks=2)])).shoot(dice=[3, 3, 4, 2, 1])
    table.do(reroll(1), dice=[5, 6, 6], seat=player("ada"))
    assert (table.wounds("e1"), table.values().weapons[0].shots_left) == (6, 2)
    rolls = [event.roll.faces for event in standing(table.events) if event.kind == Kind.ROLLED]
    assert rolls[2:] == [(3, 3), (4, 5), (6, 6)]
    assert table.end_round().shoot(dice=[1, 1]).offered("reroll") == []


def test_any_dice_of_the_throw_may_be_picked():
    table = Table(pg(weapons=[gun(attacks=3)])).shoot(dice=[1, 2, 3, 1])
    assert table.refusal(reroll(dice=(3,))) == Code.BAD_FACES
    table.do(reroll(dice=(0, 2)), dice=[2, 1])
    assert table.told(Kind.ROLLED)[-1].roll.faces == (2, 2, 1)


def test_only_the_character_who_threw_may_spend_it():
    table = Table(pg("ada"), pg("bruno")).shoot(dice=[3, 4, 6])
    assert table.offered("reroll") == [reroll(0), reroll(1)]
    assert table.refusal(reroll(), seat=player("bruno")) == Code.WRONG_SEAT


@pytest.mark.parametrize("first", [Result(success=False), Result(success=True, damage=1)])
def test_a_result_that_was_tapped_is_taken_back_and_asked_for_again(first):
    table = Table().shoot().do(first, reroll())
    assert (table.prompt.purpose, table.wounds("e1")) == ("hit", 6)
    assert not table.view().tactics["ada"]["reroll"]
    table.do(Result(success=True, damage=1))
    assert (table.wounds("e1"), table.values().weapons[0].shots_left, table.offered("reroll")) == (5, 2, [])


@pytest.mark.rule("TAC-10")
def test_a_death_that_was_tapped_is_taken_back_to_the_saves():
    table = Table(pg(wounds=2), pg("bo"), enemies=[enemy(weapons=[gun(attacks=3)])]).skip_to("e1")
    table.shoot("e1", "ada").do(Result(success=True, slain=1))
    table.do(*table.offered("reroll"), seat=player("ada"))
    assert (table.prompt.purpose, table.prompt.count, table.wounds()) == ("save", 2, 2)
    assert table.do(dice=[4, 1]).wounds() == 1


def test_a_failed_charge_that_was_tapped_can_succeed_after_all():
    table = Table().do(Charge("ada", "e1"), Result(success=False), reroll(), Result(success=True))
    assert table.engaged() == ["e1"]


def test_it_goes_back_after_the_turn_has_ended():
    table = Table().shoot(dice=[2]).end_turn().do(reroll(), dice=[3, 4, 1])
    assert (table.wounds("e1"), table.acting) == (5, "ada")
    table = Table().engage().do(Evade("ada"), dice=[1]).do(reroll(), dice=[5])
    assert (table.engaged(), table.acting) == ([], "ada")


def test_what_was_revealed_stays_revealed():
    assert not Table().shoot(dice=[3, 1]).do(reroll(), dice=[1]).unit("e1").hidden


def test_it_takes_back_friendly_fire():
    table = Table(pg("ada"), pg("bruno")).engage("bruno").shoot(dice=[1])
    assert (table.wounds("bruno"), table.do(reroll(), dice=[2]).wounds("bruno")) == (5, 6)


def test_on_initiative_everybody_else_keeps_their_die():
    table = Table(pg("ada"), pg("bruno"), initiative=[1, 2, 4]).do(reroll(), dice=[6])
    assert (table.battle.order, table.acting) == (("ada", "e1", "bruno"), "ada")
    assert table.offered("reroll") == []


def test_with_a_reroll_each_two_characters_may_both_reroll_initiative():
    table = Table(pg("ada"), pg("bruno"), initiative=[1, 2, 4], tactic_uses="character")
    table.do(reroll(), dice=[5]).do(*table.offered("reroll"), dice=[6])
    assert table.battle.order == ("bruno", "ada", "e1")


@pytest.mark.rule("TAC-8")
@pytest.mark.parametrize("command", [Move("ada"), Near("ada", "e1", on=True)])
def test_the_next_thing_done_closes_it(command):
    table = Table().use("grenade", target="e1", dice=[1])
    assert table.offered("reroll")
    assert table.do(command).offered("reroll") == []


@pytest.mark.rule("TAC-8")
def test_a_toggle_or_a_goal_leaves_it_open_and_outlasts_it():
    table = Table(goals=[Goal("g", "Hold", 3)]).shoot(dice=[2])
    table.do(Mark("e1", "half_hidden", on=True), Score("g", done=True), reroll(), dice=[1])
    assert (table.conditions("e1"), table.battle.goals[0].done) == (["half_hidden"], True)


@pytest.mark.rule("TAC-8")
def test_the_end_of_the_next_units_turn_closes_it():
    assert Table(pg("ada"), pg("bruno")).shoot(dice=[2]).end_turn().end_turn().offered("reroll") == []


@pytest.mark.rule("TAC-10")
def test_a_save_may_be_rerolled_after_it_killed_and_shocked_the_squad():
    table = Table(pg(wounds=1), pg("bruno")).skip_to("e1").shoot("e1", "ada", dice=[3, 4, 1])
    assert table.unit("bruno").shock
    table.do(reroll(), dice=[4], seat=player("ada"))
    assert (table.unit().alive, table.unit("bruno").shock) == (True, ())
    assert Kind.DIED not in [event.kind for event in standing(table.events)]


@pytest.mark.rule("TAC-10")
def test_a_save_may_be_rerolled_after_a_wipe_out():
    table = Table(pg(wounds=1), enemies=[enemy()]).end_turn().shoot("e1", "ada", dice=[3, 4, 1])
    assert table.battle.ending == Ending.WIPED_OUT
    assert (table.do(reroll(), dice=[4]).battle.ending, table.acting) == (None, "e1")


def test_a_unit_that_arrived_after_the_throw_can_be_marked():
    table = Table(later=[Wave("orc", round=2)], initiative=[1, 6]).end_turn().shoot(dice=[2]).end_turn()
    assert table.offered("reroll")
    assert table.do(Mark("e2", "half_hidden", on=True)).conditions("e2") == ["half_hidden"]
