import pytest

from engine.data.commands import Answer, Charge, Consolidate, Evade, Move, Use
from engine.data.events import Kind
from engine.data.prompts import Purpose
from engine.data.refusals import Code
from tests.engine.table import Table, enemy, gun, pg


def shocked(class_, **more):
    return Table(pg("ada", class_), **more).set_wounds("ada", 2)


@pytest.mark.rule("SHOCK-1")
@pytest.mark.parametrize(
    ("full", "left", "shock"),
    [(3, 2, False), (3, 1, True), (5, 3, False), (5, 2, True), (6, 3, False), (7, 4, False), (7, 3, True)],
)
def test_a_character_below_half_is_shocked(full, left, shock):
    table = Table(pg(wounds=full)).set_wounds("ada", left).set_wounds("e1", 1)
    assert (bool(table.unit().shock), bool(table.told(Kind.SHOCKED))) == (shock, shock)
    assert table.unit("e1").shock == ()


@pytest.mark.rule("SHOCK-1")
def test_healing_does_not_lift_the_shock_of_a_death():
    table = Table(pg("ada", "medic"), pg("bruno"), pg("carla")).set_wounds("bruno", 2).set_wounds("carla", 0)
    assert table.unit("bruno").shock == ("wounds", "death")
    assert table.use("heal", target="bruno").unit("bruno").shock == ("death",)


@pytest.mark.rule("SHOCK-2")
@pytest.mark.parametrize(("setting", "rounds"), [("battle", [1, 2, 3]), ("next_round", [1, 2])])
def test_a_death_shocks_the_others(setting, rounds):
    table = Table(pg("ada"), pg("bruno"), death_shock=setting).set_wounds("bruno", 0)
    for round_ in (1, 2, 3):
        assert bool(table.unit().shock) == (round_ in rounds)
        table.end_round().keep_initiative()


@pytest.mark.rule("SHOCK-2")
def test_the_death_of_an_ally_who_is_no_character_shocks_nobody():
    assert Table(allies=[enemy("guide")]).set_wounds("guide", 0).unit().shock == ()


@pytest.mark.rule("SHOCK-3")
@pytest.mark.parametrize(("face", "dice"), [(5, 2), (4, 1)])
def test_failing_the_test_loses_the_ability_but_not_the_attack(face, dice):
    assert shocked("sniper").shoot(dice=[face]).prompt.count == dice
    assert shocked("berserker").do(Charge("ada", "e1"), dice=[face]).prompt.count == dice


@pytest.mark.rule("SHOCK-3")
def test_a_passive_ability_is_tested_when_first_needed_and_stands_until_the_next_turn():
    enemies = [enemy(), *[enemy("brute", weapons=[gun(ap=2)])] * 2]
    table = shocked("tank", enemies=enemies).end_turn()
    assert table.shoot("e1", "ada").prompt.purpose == Purpose.HIT
    assert table.miss().end_turn().shoot("e2", "ada", dice=[4]).attack.save.value == 6
    assert table.miss().end_turn().shoot("e3", "ada").attack.save.value == 6
    assert table.miss().skip_to("e2").shoot("e2", "ada", dice=[5]).attack.save.value == 4


@pytest.mark.rule("SHOCK-3")
def test_a_scout_who_fails_evades_like_anybody_and_has_no_extra_action():
    assert shocked("scout").engage().do(Evade("ada"), dice=[5]).engaged() == []
    assert shocked("scout").engage().do(Evade("ada"), dice=[4, 4]).engaged() == ["e1"]
    table = shocked("scout", crates=1).do(Move("ada")).use("interact", target="crate1", dice=[4])
    assert table.battle.marker("crate1").taken_by == ""


@pytest.mark.rule("SHOCK-3")
@pytest.mark.parametrize("reaches", [0, 1])
def test_a_berserker_who_fails_is_asked_whether_one_inch_is_enough(reaches):
    table = shocked("berserker").do(Consolidate("ada", "e1"), dice=[4])
    assert table.prompt.inches == 1
    assert table.do(Answer(reaches)).engaged() == ["e1"] * reaches


@pytest.mark.rule("SHOCK-4")
def test_the_shocked_use_no_tactics():
    table = shocked("")
    assert table.refusal(Use("smoke", "ada")) == Code.SHOCKED
    assert table.shoot(dice=[1]).offered("reroll") == []


@pytest.mark.rule("SHOCK-5")
def test_the_test_comes_as_the_attack_or_charge_is_declared_and_looking_never_rolls_it():
    table = shocked("sniper")
    assert table.options()
    assert table.unit().nerve is None
    assert table.shoot().prompt.purpose == Purpose.NERVE
    assert shocked("berserker").do(Charge("ada", "e1")).prompt.purpose == Purpose.NERVE
