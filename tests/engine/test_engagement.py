import pytest

from engine.data.commands import Attack, CallOff, Charge, Evade, Move, Near, Result, Use
from engine.data.events import Kind
from engine.data.refusals import Code
from tests.engine.table import Table, enemy, pg

TWO = [enemy(), enemy()]


@pytest.mark.rule("ENG-1")
def test_melee_needs_engagement_and_the_defender_strikes_in_its_own_turn():
    table = Table()
    assert table.refusal(Attack("ada", "blade", "e1")) == Code.NOT_ENGAGED
    assert table.engage().fight(dice=[3, 4, 1]).prompt is None
    assert table.end_turn().fight("e1", "ada", dice=[3, 4, 1]).wounds() == 5


@pytest.mark.rule("ENG-1")
def test_death_ends_an_engagement():
    assert Table(enemies=[enemy(wounds=1)]).engage().fight(dice=[3, 4, 1]).engaged() == []


@pytest.mark.rule("ENG-2")
def test_a_hit_stops_a_move_even_if_it_is_saved():
    table = Table(enemies=TWO).do(Move("ada", ("e1", "e2")), dice=[3, 4, 6])
    assert (table.engaged(), table.wounds(), table.prompt) == (["e1"], 6, None)
    assert (len(table.told(Kind.STOPPED)), table.told(Kind.MOVED)) == (1, [])


@pytest.mark.rule("ENG-2")
def test_after_a_miss_the_next_enemy_strikes_and_the_move_goes_on():
    table = Table(enemies=TWO).do(Move("ada", ("e1", "e2")), dice=[2, 2])
    assert [event.unit for event in table.told(Kind.ATTACK_DECLARED)] == ["e1", "e2"]
    assert table.told(Kind.MOVED)


@pytest.mark.rule("ENG-2")
def test_each_unit_strikes_once_a_round():
    table = Table(pg("ada"), pg("bruno")).do(Move("ada", ("e1",)), dice=[2]).end_turn()
    assert table.do(Move("bruno", ("e1",))).prompt is None
    assert table.end_round().do(Move("ada", ("e1",))).attack.attacker.key == "e1"


@pytest.mark.rule("ENG-2")
def test_an_attack_passed_up_is_kept_for_the_next_unit():
    table = Table(pg("ada"), pg("bruno")).do(Move("ada", ("e1",)), CallOff()).end_turn()
    assert table.do(Move("bruno", ("e1",))).attack.target.key == "bruno"


@pytest.mark.rule("ENG-2")
def test_an_engaged_enemy_lets_others_pass():
    assert Table(pg("ada"), pg("bruno")).engage("bruno").do(Move("ada", ("e1",))).prompt is None


@pytest.mark.rule("ENG-2")
def test_characters_strike_at_passing_enemies():
    table = Table().end_turn().do(Move("e1", ("ada",)), Result(success=True, damage=1))
    assert (table.engaged(), table.wounds("e1")) == (["e1"], 5)


@pytest.mark.rule("ENG-2")
def test_a_charge_provokes_others_but_not_its_target():
    table = Table(enemies=TWO)
    assert table.refusal(Charge("ada", "e1", {"crossing:e1": 1})) == Code.BAD_VALUE
    table.do(Charge("ada", "e1", {"gap": 2, "crossing:e2": 1}), dice=[5, 3, 1])
    assert (table.engaged(), table.told(Kind.CHARGED)) == (["e2"], [])


@pytest.mark.rule("ENG-3")
def test_an_evasion_gives_exactly_half_a_move_and_then_only_shooting():
    table = Table(pg(move=5)).engage().do(Evade("ada"), dice=[5])
    assert (table.engaged(), table.view().turn.inches) == ([], 2.5)
    assert table.do(Move("ada", ("e1",))).prompt is None
    assert table.shoot(dice=[1]).refusal(Charge("ada", "e1")) == Code.BARRED
    assert table.engage().refusal(Attack("ada", "blade", "e1")) == Code.BARRED


@pytest.mark.rule("ENG-3")
def test_a_failed_evasion_ends_the_turn():
    table = Table().engage().do(Evade("ada"), dice=[4])
    assert (table.engaged(), table.acting) == (["e1"], "e1")


@pytest.mark.rule("ENG-3")
def test_nobody_evades_two_enemies():
    assert Table(enemies=TWO).engage().engage("ada", "e2").refusal(Evade("ada")) == Code.SURROUNDED


@pytest.mark.rule("ENG-4")
def test_rubble_keeps_a_charge_from_engaging():
    table = Table().do(Charge("ada", "e1", {"gap": 1, "rubble": 1}), dice=[6])
    assert table.refusal(Attack("ada", "blade", "e1")) == Code.NOT_ENGAGED
    assert table.unit("e1").hidden


@pytest.mark.rule("ENG-5")
@pytest.mark.parametrize(("dice", "holder"), [([4, 3], "ada"), ([4, 4], "e1"), ([3, 4], "e1")])
def test_a_contested_objective_goes_to_the_higher_initiative(dice, holder):
    table = Table(objectives=1, initiative=dice)
    table.do(Near("ada", "objective1", on=True), Near("e1", "objective1", on=True))
    assert table.view().markers[0].held_by.key == holder


@pytest.mark.rule("ENG-5")
def test_an_objective_held_by_an_enemy_cannot_be_activated_until_it_falls():
    table = Table(objectives=1, initiative=[3, 4]).do(Near("e1", "objective1", on=True)).end_turn()
    assert table.refusal(Use("interact", "ada", "objective1")) == Code.CONTESTED
    marker = table.set_wounds("e1", 0).use("interact", target="objective1").view().markers[0]
    assert (marker.taken_by.key, marker.near) == ("ada", ())
