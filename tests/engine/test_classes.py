import pytest

from engine.data.commands import Charge, Consolidate, Evade, Move, Near, Use
from engine.data.events import Kind
from engine.data.refusals import Code
from tests.engine.table import Table, enemy, gun, pg


@pytest.mark.rule("CLASS-1")
def test_a_tank_ignores_ap():
    table = Table(pg("ada", "tank"), enemies=[enemy(weapons=[gun(ap=4)])]).end_turn()
    assert table.shoot("e1", "ada", dice=[3, 4, 4]).wounds() == 6


@pytest.mark.rule("CLASS-2")
def test_a_sniper_drops_the_lowest_of_one_more_die_when_shooting():
    sniper = pg("ada", "sniper", weapons=[gun(attacks=2)])
    assert Table(sniper).shoot(dice=[3, 5, 4, 4, 4, 1, 1]).wounds("e1") == 4
    assert Table(sniper).engage().fight(weapon="bare_hands").prompt.count == 1


@pytest.mark.rule("CLASS-2")
def test_the_die_is_dropped_before_any_reroll():
    table = Table(pg("ada", "sniper", weapons=[gun(mods=["precise"])])).shoot(dice=[1, 2, 1])
    roll = table.told(Kind.ROLLED)[-1].roll
    assert (roll.dropped, roll.was, roll.faces) == ((1,), (2,), (1,))


@pytest.mark.rule("CLASS-3")
@pytest.mark.parametrize(
    ("setting", "dice", "inches"), [("sum", [2, 3], 5), ("sum", [6, 6], 6), ("best", [2, 3], 3)]
)
def test_a_berserker_charges_with_one_more_die(setting, dice, inches):
    table = Table(pg("ada", "berserker"), berserk_charge=setting).do(Charge("ada", "e1"), dice=dice)
    assert table.prompt.inches == inches


@pytest.mark.rule("CLASS-3")
def test_a_berserker_consolidates_two_inches():
    assert Table(pg("ada", "berserker")).do(Consolidate("ada", "e1")).told(Kind.CONSOLIDATED)[0].inches == 2


@pytest.mark.rule("CLASS-4")
def test_a_commando_counts_only_shots_fired_after_a_failed_shock_test():
    table = Table(pg("ada", "commando"))
    for _ in range(4):
        table.shoot(dice=[1]).end_round()
    assert table.values().weapons[0].shots_left is None
    table.set_wounds("ada", 2).shoot(dice=[5]).do(dice=[1]).skip_to("ada").shoot(dice=[4]).do(dice=[1])
    assert table.values().weapons[0].shots_left == 2


@pytest.mark.rule("CLASS-5")
def test_a_medic_is_never_shocked():
    table = Table(pg("ada", "medic"), pg("bruno")).set_wounds("ada", 1).set_wounds("bruno", 0)
    assert table.unit().shock == ()


@pytest.mark.rule("CLASS-5")
def test_a_medic_heals_once_more_during_its_movement():
    def ward():
        return Table(pg("ada", "medic"), pg("bruno", wounds=7)).set_wounds("ada", 1).set_wounds("bruno", 1)

    table = ward().use("heal", target="bruno").do(Move("ada")).use("heal", target="bruno")
    assert (table.wounds("bruno"), table.refusal(Use("heal", "ada", "ada"))) == (7, Code.NO_ACTION_LEFT)
    assert ward().shoot(dice=[1]).offered("heal") == []


@pytest.mark.rule("CLASS-6")
def test_a_scout_evades_one_enemy_with_no_roll():
    table = Table(pg("ada", "scout")).engage().do(Evade("ada"))
    assert (table.engaged(), table.view().turn.inches) == ([], 3)
    assert table.refusal(Charge("ada", "e1")) == Code.BARRED
    table = Table(pg("ada", "scout"), enemies=[enemy(), enemy()]).engage().engage("ada", "e2")
    assert table.refusal(Evade("ada")) == Code.SURROUNDED


@pytest.mark.rule("CLASS-6")
def test_a_scout_interacts_or_carries_once_more_during_its_movement():
    table = Table(pg("ada", "scout")).use("carry").do(Move("ada")).use("drop")
    assert table.refusal(Use("interact", "ada")) == Code.NO_ACTION_LEFT
    assert table.end_round().do(Move("ada")).refusal(Use("shelter", "ada")) == Code.NO_ACTION_LEFT
    assert table.offered("interact")


@pytest.mark.rule("CLASS-6", "ENG-3")
def test_a_scout_who_has_evaded_takes_no_action():
    def scout():
        return Table(pg("ada", "scout"), objectives=1).do(Near("ada", "objective1", on=True))

    assert scout().do(Move("ada"), Near("ada", "objective1", on=True)).offered("interact")
    assert not scout().engage().do(Evade("ada"), Near("ada", "objective1", on=True)).offered("interact")
