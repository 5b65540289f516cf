import pytest

from engine.data.attached import Attached
from engine.data.commands import Charge, Use
from engine.data.refusals import Code
from tests.engine.table import Table, enemy, gun, pg


def scarred(*scars, **more):
    return Table(pg(rules=scars), **more)


@pytest.mark.rule("SCAR-1")
def test_crippled_shortens_the_move_and_the_charge():
    table = scarred("crippled")
    assert (table.view().turn.inches, table.do(Charge("ada", "e1"), dice=[6]).prompt.inches) == (5, 5)


@pytest.mark.rule("SCAR-2")
@pytest.mark.parametrize(("chosen", "needs"), [("ballistic_skill", [4, 3]), ("melee_skill", [3, 4])])
def test_battle_weary_worsens_the_chosen_skill(chosen, needs):
    table = scarred(Attached("battle_weary", chosen))
    assert [table.shoot().prompt.need.value, table.miss().engage().fight().prompt.need.value] == needs


@pytest.mark.rule("SCAR-3")
@pytest.mark.parametrize(("face", "inches"), [(1, 0), (4, 3), (6, 4)])
def test_fatigued_takes_one_from_the_charge_roll_before_the_cap(face, inches):
    assert Table(pg(move=4, rules=["fatigued"])).do(Charge("ada", "e1"), dice=[face]).prompt.inches == inches


@pytest.mark.rule("SCAR-4")
def test_disgraced_worsens_the_save():
    assert scarred("disgraced").end_turn().shoot("e1", "ada", dice=[3, 4, 4]).wounds() == 5


@pytest.mark.rule("SCAR-5")
def test_the_shamed_use_no_tactics_but_the_others_do():
    table = Table(pg(rules=["shamed"]), pg("bruno"))
    assert table.refusal(Use("smoke", "ada")) == Code.BARRED
    assert table.shoot(dice=[1]).offered("reroll") == []
    assert table.end_turn().offered("smoke")


@pytest.mark.rule("SCAR-6")
def test_deep_scars_turn_a_critical_hit_suffered_into_a_critical_wound():
    assert scarred("deep_scars").end_turn().shoot("e1", "ada", dice=[6, 3]).wounds() == 5
    cruel = enemy(weapons=[gun("lethal hits", "devastating wounds")])
    assert scarred("deep_scars", enemies=[cruel]).end_turn().shoot("e1", "ada", dice=[6]).wounds() == 5
    assert scarred("deep_scars").shoot(dice=[6, 1]).wounds("e1") == 6


@pytest.mark.rule("SKIRM-4")
@pytest.mark.parametrize(("left", "move", "skill"), [(3, 6, 3), (2, 4, 4)])
def test_an_injured_unit_is_slower_and_less_skilled(left, move, skill):
    values = Table(enemies=[enemy(rules=["injured"])]).set_wounds("e1", left).values("e1")
    assert (values.move.value, values.melee_skill.value, values.ballistic_skill.value) == (move, skill, skill)
