import pytest
from msgspec.structs import asdict, replace

from engine.data.commands import MASTER, SPECTATOR
from engine.data.events import OPEN_FIELDS, Event, Kind, Open, event
from engine.views.events import EventView, view_event
from tests.engine.table import Table

FILLED = {"label": "Ambush", "amount": 7, "left": 3, "inches": 5.0, "success": True, "slain": 2}


def test_a_field_that_a_kind_does_not_name_reaches_the_master_alone():
    battle, moved = Table().battle, Event(Kind.MOVED, 1, "ada", **FILLED)

    assert view_event(battle, SPECTATOR, moved) == view_event(battle, SPECTATOR, Event(Kind.MOVED, 1, "ada"))
    assert FILLED.items() <= asdict(view_event(battle, MASTER, moved)).items()


def test_an_event_that_nobody_declared_shows_players_none_of_its_fields():
    stray = Event(Kind.NOTED, 1, "ada", rule="stray", **FILLED)

    assert view_event(Table().battle, SPECTATOR, stray) == EventView(Kind.NOTED, 1, rule="stray")


def test_values_open_up_once_their_unit_is_revealed():
    table = Table()
    hurt = Event(Kind.DAMAGED, 1, "ada", "e1", amount=2, left=4)
    before = view_event(table.battle, SPECTATOR, hurt)

    assert (before.amount, before.left) == (None, None)
    assert view_event(table.engage().battle, SPECTATOR, hurt) == replace(before, amount=2, left=4)


def test_the_table_names_only_fields_that_events_have():
    named = {field for open_ in OPEN_FIELDS.values() for field in " ".join(open_).split()}

    assert named <= set(EventView.__struct_fields__)


def test_an_id_is_declared_once():
    with pytest.raises(ValueError, match="moved"):
        event("moved", Open())
