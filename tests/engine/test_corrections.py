import pytest

from engine.data.commands import Correct, Move, Near
from engine.data.refusals import Code
from tests.engine.table import Table, pg

pytestmark = pytest.mark.rule("CAMP-14")


def three(**more):
    return Table(pg(), pg("bo"), initiative=[5, 4, 3], **more)


@pytest.mark.rule("INIT-4")
def test_a_corrected_initiative_moves_the_unit_at_once_if_nobody_has_acted():
    table = three().do(Correct("initiative", 6, "e1"))
    assert (table.battle.order, table.acting) == (("e1", "ada", "bo"), "e1")
    assert [table.end_turn().acting for _ in range(3)] == ["ada", "bo", "e1"]


@pytest.mark.rule("INIT-4")
@pytest.mark.parametrize("act", [lambda table: table.do(Move("ada")), Table.end_turn])
def test_once_somebody_has_acted_it_moves_from_the_next_round(act):
    table = act(three()).do(Correct("initiative", 6, "e1"))
    assert table.battle.order == ("ada", "bo", "e1")
    assert table.end_round().battle.order == ("e1", "ada", "bo")


@pytest.mark.rule("INIT-8")
def test_wounds_set_to_nothing_and_back_lose_neither_engagements_nor_the_turn():
    table = three(objectives=1).do(Move("ada")).engage().do(Near("ada", "objective1", on=True))
    before = table.view()
    assert table.set_wounds("ada", 0).acting == "bo"
    after = table.set_wounds("ada", 6).view()
    assert (after.turn, after.units["ada"], after.markers) == (
        before.turn,
        before.units["ada"],
        before.markers,
    )


@pytest.mark.rule("INIT-8")
def test_a_unit_brought_back_rounds_later_is_next_to_nobody():
    table = three().engage().set_wounds("e1", 0).end_round().end_round()
    assert table.set_wounds("e1", 6).engaged("e1") == []


@pytest.mark.parametrize(
    ("field", "typed", "value"), [("move", '7"', 7), ("move", "7”", 7), ("save", "3+", 3)]
)
def test_a_value_may_be_written_as_the_sheet_shows_it(field, typed, value):
    assert getattr(Table().do(Correct(field, typed, "ada")).values(), field).value == value


@pytest.mark.parametrize("typed", ['"', "+", "three", "D6"])
def test_what_is_no_number_is_refused(typed):
    assert Table().refusal(Correct("save", typed, "ada")) == Code.BAD_VALUE
