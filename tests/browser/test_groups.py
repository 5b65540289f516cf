from engine.data.cards import Card, CardKind
from engine.data.goals import Goal
from tests.browser.audit import faults
from tests.engine.table import enemy, pg


def test_a_phone_and_the_master_place_their_groups_activate_one_and_score(room):
    room.set_up(
        pg("ada"),
        pg("bo"),
        enemies=[enemy(), enemy("wolf", traits={"starts_as": "waiting"})],
        modules=["open_missions", "reserves", "battlegroups"],
        traits=[("open_primary", "bases")],
        goals=[Goal("main", "Win the day", 3, primary=True)],
        deck=[Card("Fog"), Card("Smite", kind=CardKind.PSIONIC)],
        initiative=False,
    )
    master, ada = room.seat("master"), room.seat("ada")
    ada.tap("Readied", "#placed-ada")
    assert faults(ada) == []
    master.sees("Starting off the table, readied: Ada").tap("The groups are placed")
    master.tap("6", "#due-bo").tap("1", "#due-e1")
    ada.tap("Go first", "#card")
    master.tap("Failed", "#card")
    ada.sees("Which group is activated?").tap("Ada", "#card").tap("It comes on")
    ada.tap("1", "[aria-labelledby=holds]")
    master.sees("3", "#squad-points").sees("In reserve", "#reserves").sees("Acting now", "#battlegroups")
    assert faults(master) == []
