import pytest

from engine.data.commands import Answer, Result, Use
from engine.data.refusals import Code
from tests.engine.modules.squads import aimed, dead, wound
from tests.engine.table import player

NEAR = "nearest_first"
DEVASTATING = ["devastating wounds"]


@pytest.mark.rule("NEAR-1")
def test_the_commonest_toughness_counts_and_the_higher_on_a_tie():
    traits = {"squad_leader": "character", "leader_toughness": 8}
    assert [aimed(NEAR, models=n, traits=traits).attack.to_harm.wound.value for n in (3, 2)] == [4, 6]


@pytest.mark.rule("NEAR-2")
def test_equal_saves_are_rolled_together_and_the_nearest_fall():
    table = wound(aimed(NEAR, "nearest:4", "nearest:2", save=4), 4)
    assert table.prompt.count == 4
    assert dead(table.do(dice=[1, 6, 6, 1])) == [2, 4]


@pytest.mark.rule("NEAR-7")
def test_a_three_wounds_kill_the_three_nearest():
    assert dead(wound(aimed(NEAR, attacks=3), 3)) == [1, 2, 3]


@pytest.mark.rule("NEAR-4", "NEAR-7")
def test_b_a_model_out_of_sight_takes_no_wound():
    assert dead(wound(aimed(NEAR, "unseen:4"), 4)) == [1, 2, 3]


@pytest.mark.rule("NEAR-3", "NEAR-7")
def test_c_the_nearest_in_cover_saves_one_wound_at_a_time():
    table = wound(aimed(NEAR, "cover:1"), 4)
    assert (table.prompt.count, table.prompt.need.value) == (1, 6)
    assert dead(table.do(dice=[6, 6, 5])) == [1, 2]


@pytest.mark.rule("NEAR-1", "NEAR-7")
def test_d_a_wound_that_cover_cannot_stop_goes_first_and_all_die():
    table = wound(aimed(NEAR, "cover:1", abilities=DEVASTATING), 3, 1)
    assert dead(table.do(Answer(1), seat=player("ada"))) == [1, 2, 3, 4]


@pytest.mark.rule("NEAR-7")
@pytest.mark.parametrize(("first", "saves", "fallen"), [(0, [6], 3), (0, [1], 4), (1, [6, 6], 2)])
def test_e_the_order_of_the_groups_matters(first, saves, fallen):
    table = wound(aimed(NEAR, "cover:3", abilities=DEVASTATING), 3, 1)
    assert len(dead(table.do(Answer(first), dice=saves))) == fallen


@pytest.mark.rule("NEAR-5")
def test_a_model_out_of_range_is_safe_unless_the_setting_says_otherwise():
    assert dead(wound(aimed(NEAR, "far:1"), 4)) == [2, 3, 4]
    table = aimed(NEAR, settings=[("casualties_beyond_range", 1)])
    assert table.refusal(Use(NEAR, "ada", "e1", choice="far:1")) == Code.NOT_NOW
    assert dead(wound(table, 4)) == [1, 2, 3, 4]


@pytest.mark.rule("NEAR-6")
def test_in_melee_the_defenders_pick_among_those_in_contact_takes_wounds_until_it_dies():
    marks = ("nearest:1", "contact:2", "contact:4", "nearest:4")
    table = wound(aimed(NEAR, *marks, weapon="blade", attacks=3, wounds=2), 3)
    assert [model.lost for model in table.battle.units["e1"].models] == [0, 1, 0, 2]


@pytest.mark.rule("NEAR-8")
def test_a_result_given_alone_follows_the_marks_which_lapse_when_they_cover_everybody():
    table = aimed(NEAR, "nearest:3", "unseen:1", "unseen:2", "unseen:2")
    assert dead(table.do(Result(success=True, damage=0, slain=4))) == [2, 3, 4]
    assert dead(table.skip_to("ada").shoot(dice=[3, 1, 1, 1, 4])) == [1, 2, 3, 4]
