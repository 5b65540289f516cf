from engine.data.commands import Answer, Attack, EndAfterwards, Result, Use
from engine.data.refusals import Code
from tests.engine.table import Table, enemy, pg, player

SHOT, END = Attack("ada", "gun", "e1"), EndAfterwards("ada")


def test_the_turn_ends_once_the_attack_has_asked_all_that_it_asks():
    table = Table(pg(), pg("bo")).engage("bo").do(SHOT, END, Result(success=False))
    assert table.acting == "ada"
    assert table.do(Answer(0)).acting == "bo"


def test_a_reroll_goes_back_to_its_throw_and_the_turn_ends_again():
    table = Table(pg(), pg("bo")).do(SHOT, END, dice=[1])
    assert table.acting == "bo"
    table.do(Use("reroll", "ada", throw=len(table.battle.thrown) - 1), dice=[6, 6, 1])
    assert (table.wounds("e1"), table.acting) == (5, "bo")


def test_an_attack_that_ends_the_battle_is_not_refused_for_it():
    table = Table(enemies=[enemy(wounds=1)], round_limit=1).do(SHOT, END, dice=[6, 6, 1])
    assert table.battle.ending


def test_it_needs_an_open_attack_of_ones_own_and_is_taken_once():
    table = Table(pg(), pg("bo"))
    assert table.refusal(END) == Code.NOT_NOW
    assert table.do(SHOT).refusal(END, seat=player("bo")) == Code.WRONG_SEAT
    assert table.refusal(END, END) == Code.NOT_NOW
