import pytest

from engine.data.commands import Answer, Charge
from tests.engine.table import Table, blade, enemy, gun, pg


def modified(mod, *abilities, **values):
    return Table(pg(weapons=[gun(*abilities, mods=[mod], **values), blade()]), enemies=[enemy(wounds=9)])


@pytest.mark.rule("MOD-1")
def test_balanced_lowers_the_skill_needed_with_that_weapon_alone():
    assert [weapon.skill.value for weapon in modified("balanced").values().weapons] == [2, 3]
    assert modified("balanced").shoot(dice=[2, 4, 1]).wounds("e1") == 8


@pytest.mark.rule("MOD-2")
def test_brutal_gives_a_ranged_weapon_a_fourth_shot_and_no_charge_reroll():
    table = modified("brutal")
    for _ in range(4):
        table.shoot(dice=[1]).end_round()
    assert table.values().weapons[0].shots_left == 0
    assert table.do(Charge("ada", "e1", {"gap": 4}), dice=[1]).prompt is None


@pytest.mark.rule("MOD-2")
def test_brutal_on_a_melee_weapon_rerolls_one_failed_charge():
    brute = pg(weapons=[blade(mods=["brutal"])])
    assert Table(brute).do(Charge("ada", "e1", {"gap": 4}), dice=[1, 2]).prompt is None
    table = Table(brute).do(Charge("ada", "e1"), dice=[1]).do(Answer(0), dice=[5])
    assert table.prompt.inches == 5
    assert table.do(Answer(0)).prompt is None


@pytest.mark.rule("MOD-3")
def test_piercing_adds_one_ap():
    assert modified("piercing", ap=1).shoot(dice=[3, 4, 5]).wounds("e1") == 8


@pytest.mark.rule("MOD-4")
def test_mastery_adds_one_damage():
    assert modified("mastery", damage="D6").shoot(dice=[3, 4, 1, 6]).wounds("e1") == 2


@pytest.mark.rule("MOD-5")
def test_an_heirlooms_critical_hit_is_a_critical_wound_that_may_be_saved():
    assert modified("heirloom").shoot(dice=[6, 4]).wounds("e1") == 9
    assert modified("heirloom").shoot(dice=[6, 3]).wounds("e1") == 8
    assert modified("heirloom", "lethal hits", "devastating wounds").shoot(dice=[6]).wounds("e1") == 8


@pytest.mark.rule("MOD-6")
def test_precise_rerolls_one_die_once_a_turn():
    assert modified("precise", attacks=3).shoot(dice=[2, 1, 2, 3, 4, 1]).wounds("e1") == 8
    table = Table(pg(weapons=[gun(mods=["precise"])]), pg("bruno")).skip_to("e1")
    table.shoot("e1", "ada", dice=[3, 4, 1]).use("counterattack", "ada", "e1", "gun", dice=[1, 1])
    table.do(Charge("e1", "bruno", {"gap": 9})).use("covering_fire", "ada", "e1", "gun", dice=[1]).do(
        dice=[1]
    )
    assert table.end_turn().shoot().attack.to_hit.rerolls.value == 1
