import pytest

from engine.data.commands import (
    Answer,
    Attack,
    CallOff,
    Charge,
    Consolidate,
    Evade,
    Faces,
    Measure,
    Move,
    Overrule,
    Result,
    Use,
)
from engine.data.events import Kind
from engine.data.refusals import Code
from tests.engine.table import Table, blade, enemy, gun, pg, player

SHOT = Attack("ada", "gun", "e1")


@pytest.mark.rule("TURN-1")
def test_a_whole_turn_goes_through_the_five_phases():
    table = Table().use("interact").do(Move("ada")).shoot(dice=[3, 4, 1])
    table.do(Charge("ada", "e1", {"gap": 3}), dice=[3]).do(dice=[3, 4, 1])
    assert table.wounds("e1") == 4
    assert table.refusal(Attack("ada", "blade", "e1")) == Code.PHASE_PASSED


@pytest.mark.rule("TURN-1")
@pytest.mark.parametrize(
    ("done", "late", "code"),
    [
        ([Use("interact", "ada")], Use("interact", "ada"), Code.NO_ACTION_LEFT),
        ([Move("ada")], Use("interact", "ada"), Code.NO_ACTION_LEFT),
        ([Move("ada")], Move("ada"), Code.PHASE_PASSED),
        ([SHOT, Result(success=False)], Move("ada"), Code.PHASE_PASSED),
        ([SHOT, Result(success=False)], Attack("ada", "spare", "e1"), Code.PHASE_PASSED),
        ([Charge("ada", "e1"), Result(success=False)], SHOT, Code.PHASE_PASSED),
        ([Charge("ada", "e1"), Result(success=False)], Charge("ada", "e1"), Code.PHASE_PASSED),
    ],
)
def test_a_phase_once_passed_is_closed(done, late, code):
    assert Table(pg(weapons=[gun(), gun(key="spare")])).do(*done).refusal(late) == code


@pytest.mark.rule("TURN-1")
def test_a_unit_acts_only_in_its_own_turn_and_for_its_own_player():
    table = Table(pg("ada"), pg("bruno"))
    assert table.refusal(Move("bruno")) == Code.NOT_ITS_TURN
    assert table.refusal(Overrule(Move("bruno"))) == Code.NOT_ITS_TURN
    assert table.refusal(Move("ada"), seat=player("bruno")) == Code.WRONG_SEAT


@pytest.mark.rule("TURN-2")
@pytest.mark.parametrize("command", [Move("ada"), SHOT, Attack("ada", "gun", "e2"), Charge("ada", "e2")])
def test_an_engaged_unit_cannot_move_shoot_or_charge(command):
    assert Table(enemies=[enemy(), enemy()]).engage().refusal(command) == Code.ENGAGED


@pytest.mark.rule("TURN-2")
def test_an_engaged_unit_may_reload_heal_and_fight():
    table = Table(pg("ada", "medic")).shoot(dice=[1]).end_round().set_wounds("ada", 1).engage()
    table.use("reload", weapon="gun").use("heal", target="ada").fight(dice=[3, 4, 1])
    assert (table.values().weapons[0].shots_left, table.wounds(), table.wounds("e1")) == (3, 4, 5)


@pytest.mark.rule("TURN-3")
@pytest.mark.parametrize(
    ("move", "gap", "face", "reaches"), [(6, 4, 4, True), (6, 4, 3, False), (4, 5, 6, False)]
)
def test_a_charge_rolls_a_die_capped_at_movement(move, gap, face, reaches):
    table = Table(pg(move=move)).do(Charge("ada", "e1", {"gap": gap}), dice=[face])
    assert table.engaged() == ["e1"] * reaches
    assert bool(table.told(Kind.FELL_SHORT)) != reaches


@pytest.mark.rule("TURN-3")
def test_an_unmeasured_charge_asks_whether_it_reaches():
    table = Table(pg(move=4)).do(Charge("ada", "e1"), dice=[6])
    assert table.prompt.inches == 4
    assert table.do(Answer(1)).engaged() == ["e1"]


@pytest.mark.rule("TURN-3")
def test_an_ordinary_move_does_not_end_engaged():
    assert Table().do(Move("ada", ("e1",)), dice=[2]).engaged() == []


@pytest.mark.rule("TURN-4")
def test_consolidating_engages_an_enemy_provokes_nothing_and_ends_the_turn():
    table = Table().do(Consolidate("ada", "e1"))
    assert (table.engaged(), table.prompt, table.acting) == (["e1"], None, "e1")
    assert table.told(Kind.CONSOLIDATED)[0].inches == 1


@pytest.mark.rule("TURN-4")
def test_consolidating_reaches_an_ally_or_an_objective():
    table = Table(pg("ada"), pg("bruno"), objectives=1)
    table.do(Consolidate("ada", "bruno"), Consolidate("bruno", "objective1"))
    assert (table.conditions("ada"), table.conditions("bruno")) == (["near_ally"], ["near_ally"])
    assert table.battle.marker("objective1").near == ("bruno",)


@pytest.mark.rule("TURN-4")
def test_no_consolidating_after_taking_cover_or_failing_to_evade():
    assert Table().use("shelter").refusal(Consolidate("ada", "e1")) == Code.BARRED
    held = Table(objectives=1).engage().do(Evade("ada"), dice=[4])
    assert held.refusal(Consolidate("ada", "objective1")) == Code.NOT_ITS_TURN


@pytest.mark.rule("TURN-5")
def test_a_fight_is_declared_unasked_after_a_charge_and_may_be_changed_or_called_off():
    table = Table(pg(weapons=[blade(), blade(key="axe")])).do(Charge("ada", "e1"), Result(success=True))
    assert table.attack.weapon == "Blade"
    assert table.do(Measure(weapon="axe")).attack.weapon == "Axe"
    assert table.do(CallOff()).fight(dice=[3, 4, 1]).wounds("e1") == 5


@pytest.mark.rule("TURN-6")
def test_an_attack_or_charge_called_off_spends_nothing():
    table = Table().shoot().do(CallOff(), Charge("ada", "e1"), CallOff(), Move("ada"))
    assert table.values().weapons[0].shots_left == 3
    assert table.shoot().do(Faces((3,))).refusal(CallOff()) == Code.NOT_NOW


@pytest.mark.rule("TURN-7")
def test_a_unit_engaged_with_an_enemy_does_not_consolidate():
    assert Table(enemies=[enemy(), enemy()]).engage().refusal(Consolidate("ada", "e2")) == Code.ENGAGED
