import pytest

from engine.data.commands import Attack, Behave, CallOff, Charge, Choose, Volley
from engine.data.events import Kind
from engine.data.refusals import Code
from engine.driver import Driver
from tests.engine.table import Table, enemy, pg, player

pytestmark = pytest.mark.rule("TURN-8")


def row(initiative=(1, 6), **stats):
    return Table(enemies=[enemy(**stats)] * 3, initiative=initiative)


def volley(*units):
    return Volley(tuple(Attack(unit, "gun", "ada") for unit in units))


def roll(table, *dice):
    script = list(dice)
    table.battle = Driver(table.battle, lambda _sides: script.pop(0)).roll_volley().battle
    assert script == []
    return table


def test_a_volley_takes_the_turns_of_a_row_of_enemies_in_order():
    table = row().do(volley("e3", "e1"), dice=[2]).do(dice=[3, 4, 1])
    assert [event.unit for event in table.told(Kind.TURN_ENDED)] == ["e1", "e2", "e3"]
    assert (table.wounds(), table.acting) == (5, "ada")


def test_enemies_after_the_last_attacker_keep_their_turns():
    assert row().do(volley("e1"), dice=[2]).acting == "e2"


def test_it_is_for_the_master_and_for_enemies_who_act_in_a_row():
    table = Table(enemies=[enemy(), enemy("wolf")], initiative=[4, 6, 2])
    assert table.refusal(volley("e1"), seat=player("ada")) == Code.WRONG_SEAT
    assert table.refusal(volley("e1", "e2")) == Code.NOT_ITS_TURN
    assert table.refusal(volley("e1", "e1")) == Code.BAD_VALUE
    assert table.engage().refusal(volley("e1")) == Code.ENGAGED


def test_rolling_stops_where_a_player_could_react():
    table = roll(row().do(volley("e1", "e2", "e3")), 2, 3, 4, 1)
    assert (table.acting, len(table.offered("counterattack"))) == ("e3", 1)
    assert roll(table, 1).acting == "ada"


def test_a_player_goes_to_ground_against_one_shooter_of_the_volley():
    table = row().do(volley("e1", "e2")).use("go_to_ground", target="e2")
    assert (table.attack.save.value, table.miss().attack.save.value) == (4, 3)


def test_an_enemy_that_calls_off_its_attack_keeps_its_turn():
    table = row().do(volley("e1", "e2", "e3")).miss().do(CallOff())
    assert ([event.unit for event in table.told(Kind.CALLED_OFF)], table.acting) == (["e2", "e3"], "e2")
    assert table.do(volley("e2", "e3")).miss().miss().acting == "ada"


def test_an_enemy_whose_target_has_died_keeps_its_turn():
    table = Table(pg(wounds=1), pg("bruno"), enemies=[enemy()] * 2, initiative=[1, 1, 6])
    table.do(volley("e1", "e2"), dice=[3, 4, 1])
    assert (len(table.told(Kind.CALLED_OFF)), table.acting) == (1, "e2")
    assert table.do(Attack("e2", "gun", "bruno")).attack.target.key == "bruno"


def test_the_round_ends_cleanly_when_the_last_of_a_volley_has_died():
    table = row(initiative=(6, 1)).set_wounds("ada", 2).end_turn().do(volley("e1", "e3"))
    table.set_wounds("e3", 0).miss()
    assert (table.battle.round, table.view().volley) == (2, False)


def charge(unit, gap):
    return Charge(unit, "ada", {"gap": gap})


def test_a_row_shoots_charges_and_passes_in_one_declaration():
    table = row().do(Volley(volley("e1").attacks, (charge("e2", 3),), ("e3",)))
    table.do(dice=[1]).do(dice=[3]).do(dice=[1])
    assert [event.unit for event in table.told(Kind.TURN_ENDED)] == ["e1", "e2", "e3"]
    assert (table.engaged(), table.acting) == (["e2"], "ada")


def test_a_whole_row_passes_at_once():
    assert row().do(Volley(passes=("e1", "e2", "e3"))).acting == "ada"


def test_nobody_both_acts_and_passes_and_somebody_must_be_named():
    assert row().refusal(Volley(volley("e1").attacks, passes=("e1",))) == Code.BAD_VALUE
    assert row().refusal(Volley()) == Code.BAD_VALUE


def test_an_engaged_enemy_cannot_be_declared_to_charge():
    assert row().engage("ada", "e2").refusal(Volley(charges=(charge("e2", 1),))) == Code.ENGAGED


def test_rolling_stops_before_a_charge_that_could_be_fired_on():
    table = Table(pg(), pg("bo"), enemies=[enemy()] * 2, initiative=(1, 1, 6))
    roll(table.do(Volley(volley("e1").attacks, (charge("e2", 3),))), 1)
    assert [use.unit for use in table.offered("covering_fire")] == ["bo"]


def test_a_charge_that_comes_up_leaves_time_to_answer_the_shot_before_it():
    table = roll(row().do(Volley(volley("e1").attacks, (charge("e2", 3),))), 6, 6, 1)
    assert table.offered("counterattack")
    assert not table.do(dice=[1]).offered("counterattack")


def test_a_suggestion_goes_down_the_row_until_the_master_takes_over():
    table = row().do(Behave("e1", row=True), Choose(("ada",))).miss()
    assert (table.acting, table.prompt.unit) == ("e2", "e2")
    assert (table.do(CallOff()).prompt, table.acting) == (None, "e2")
    assert table.end_turn().prompt is None


def test_a_suggestion_for_the_row_stops_at_the_squad():
    table = row().do(Behave("e1", row=True))
    for _enemy in range(3):
        table.do(Choose(("ada",))).miss()
    assert (table.acting, table.prompt) == ("ada", None)
