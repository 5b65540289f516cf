from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.engine.table import pg


def test_a_line_of_sight_and_a_building_from_a_phone(room):
    party = pg("ada"), pg("bo", traits={"unit_type": "walker"})
    room.set_up(*party, modules=["height_sight", "buildings"])
    ada = room.seat("ada")
    ada.tap("Enter or shoot at a building").tap("Enter", "#card [role=group]").tap("Man the walls")
    ada.sees("On the walls:", "#building-1")

    ada.tap("#shoot-e1").sees("Nothing is in the way")
    ada.tap("Line of sight").tap("Bo", "#sight-between").sees("Ada cannot see Orc 1 behind Bo")
    expect(ada.find("#roll")).to_be_hidden()
    assert faults(ada) == []

    ada.tap("1", "#sight-floor-e1").sees("Orc 1 has a 5+ cover save").tap("Missed").sees("Ada misses Orc 1")
    assert ada.faults == []
