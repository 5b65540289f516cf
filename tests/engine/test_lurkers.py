import pytest

from engine.data.commands import MASTER, Attack, Charge, Near
from engine.data.events import Kind
from engine.data.refusals import Code
from engine.views.events import view_event
from tests.engine.table import Table, enemy, player

ADA = player("ada")


def ambush(**more):
    return Table(enemies=[enemy(), enemy("ghost")], lurkers=["ghost"], **more)


def log(table, seat=ADA):
    return [seen for event in table.events if (seen := view_event(table.battle, seat, event))]


@pytest.mark.parametrize("initiative", [(), None])
def test_a_player_receives_the_same_with_a_lurker_as_without(initiative):
    lurked, plain = ambush(initiative=initiative), Table(initiative=initiative)

    assert lurked.view(ADA) == plain.view(ADA)
    assert lurked.options(ADA) == plain.options(ADA)
    assert log(lurked) == log(plain)
    assert "e2" in lurked.view(MASTER).units


def test_aiming_at_a_lurker_is_refused_like_aiming_at_nobody():
    assert ambush().refusal(Attack("ada", "gun", "e2"), seat=ADA) == Code.UNKNOWN


@pytest.mark.parametrize(
    "command", [Attack("e2", "gun", "ada"), Charge("e2", "ada"), Near("e2", "ada", True)]
)
def test_once_it_is_known_it_stays_out_of_the_events_from_before(command):
    table = ambush().skip_to("e2").skip_to("e2")
    before = log(table)
    assert table.view(ADA).turn is None

    table.do(command)

    assert "e2" in table.view(ADA).units
    assert log(table)[: len(before)] == before
    assert log(table)[len(before)].kind == Kind.ARRIVED
    assert [e for e in log(table, MASTER) if e.kind == Kind.TURN_ENDED and e.unit.key == "e2"]
