import pytest

from engine.data.commands import SPECTATOR, Attack, Behave, EndTurn, Lend, Volley
from engine.data.events import Kind
from engine.data.refusals import Code
from tests.engine.table import Table, enemy, pg, player

pytestmark = pytest.mark.rule("CAREER-8")

ADA, BRUNO = player("ada"), player("bruno")


def fallen():
    """Ada is dead, Bruno has yet to act, and the first of three enemies is acting."""
    return Table(pg(), pg("bruno"), enemies=[enemy()] * 3, initiative=[1, 1, 6]).set_wounds("ada", 0)


def test_the_player_alone_sees_the_values_of_a_unit_that_is_lent_and_runs_it():
    table = fallen().do(Lend("ada", "e1"))
    seen = {
        seat: [bool(table.view(seat).units[key].values) for key in ("e1", "e2")]
        for seat in (ADA, BRUNO, SPECTATOR)
    }
    assert seen == {ADA: [True, False], BRUNO: [False, False], SPECTATOR: [False, False]}
    shot = Attack("e1", "gun", "bruno")
    assert table.refusal(shot, seat=BRUNO) == Code.WRONG_SEAT
    assert shot in [option.command for option in table.options(ADA)]
    table.do(shot, seat=ADA, dice=[3, 4, 1]).do(EndTurn("e1"), seat=ADA)
    assert (table.wounds("bruno"), table.refusal(EndTurn("e2"), seat=ADA)) == (5, Code.WRONG_SEAT)


def test_only_the_master_lends_and_only_a_free_unit_for_a_dead_character():
    table = (
        Table(pg(), pg("bruno"), pg("cleo"), enemies=[enemy()] * 2).set_wounds("ada", 0).set_wounds("cleo", 0)
    )
    assert table.refusal(Lend("ada", "e1"), seat=ADA) == Code.WRONG_SEAT
    assert table.refusal(Lend("ada")) == Code.NOT_NOW
    table.do(Lend("cleo", "e2"))
    for wrong in (Lend("bruno", "e1"), Lend("ada", "bruno"), Lend("ada", "e2"), Lend("e1", "e1")):
        assert table.refusal(wrong) == Code.BAD_TARGET


@pytest.mark.parametrize("ending", [lambda t: t.do(Lend("ada")), lambda t: t.set_wounds("ada", 3)])
def test_a_loan_ends_when_it_is_taken_back_or_the_character_is_put_back(ending):
    table = ending(fallen().do(Lend("ada", "e1")))
    assert (table.view(ADA).units["e1"].values, table.view().loans) == (None, {})
    assert table.refusal(EndTurn("e1"), seat=ADA) == Code.WRONG_SEAT


def test_a_row_of_enemies_stops_before_the_one_that_a_player_runs():
    table = fallen().do(Lend("ada", "e3"))
    assert table.view().master.row == ("e1", "e2")
    assert table.refusal(Volley(passes=("e1", "e2", "e3"))) == Code.NOT_ITS_TURN
    table.do(Volley(passes=("e1", "e2")))
    assert (table.acting, len(table.told(Kind.LENT))) == ("e3", 1)
    assert table.refusal(Behave("e3", row=True), seat=ADA) == Code.WRONG_SEAT
