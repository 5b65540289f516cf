"""Taps are counted from the moment that a unit's turn opens."""

import pytest

from engine.data.commands import Correct, Near
from tests.engine.table import blade, enemy, gun, pg

REVEALED = Correct("revealed", 1, "e1")
END = "End the turn"


def test_initiative_ending_a_turn_setting_wounds_and_undo(room):
    master = room.set_up(initiative=False).seat("master")
    master.tap("The server rolls for everybody").sees("now", "#order")
    assert master.count_taps() == 1

    master.tap(END).sees("ends the turn", ".log")
    assert master.count_taps() == 1

    master.tap("#unit-e1 a").tap("2", "#set-wounds").sees("2/6", "#unit-e1")
    assert master.count_taps() == 2

    master.page.keyboard.press("Escape")
    master.tap("#undo").sees("6/6", "#unit-e1")
    assert master.count_taps() == 1


@pytest.mark.parametrize("who", ["master", "ada"])
def test_an_attack_takes_three_taps_and_each_extra_takes_one(room, who):
    """Each case is undone by the master, so that all start from the same turn."""
    ada = pg("ada", "sniper", weapons=[gun(), gun(key="pistol"), blade()], wounds=20)
    room.set_up(
        ada,
        pg("bo"),
        enemies=[enemy(), enemy("ogre"), enemy()],
        commands=[REVEALED, Near("bo", "e3", on=True)],
    )
    master = room.seat("master")
    person = master if who == "master" else room.seat(who)

    def plays(*taps, tells):
        person.count_taps()
        for tap in (*taps, END):
            person.tap(*tap if isinstance(tap, tuple) else [tap])
        count = person.count_taps()
        master.sees("Ada ends the turn", ".log > li:first-child").sees(tells, ".log")
        for _ in range(count):
            master.tap("#undo")
        person.sees("Ada", "#card h2")
        return count

    shoot, hit_for_one = ("Shoot", "#target-e1"), ("1", "#results")
    assert plays(shoot, hit_for_one, tells="result only") == 3
    assert plays(shoot, "#roll", tells="server’s dice") == 3
    assert plays(shoot, "⇄ Pistol", "Missed", tells="with Pistol") == 4
    assert plays(("Charge", "#target-e1"), "Reaches", hit_for_one, tells="with Blade") == 4
    assert plays(("Charge", "#target-e1"), ('1"', "#gaps"), "#roll", tells="Charge roll") == 4
    assert plays(("Shoot", "#target-e3"), "Missed", ("1", "#card"), tells="Friendly fire") == 4
    reveal = [] if who == "master" else [("Hit", "#results")]
    assert plays(("Shoot", "#target-e2"), *reveal, hit_for_one, tells="Ogre 2 loses 1 wound") <= 4

    master.tap("#unit-ada a").tap("4", "#set-wounds").page.keyboard.press("Escape")
    person.sees("Shocked")
    assert plays(shoot, "Passed", "Missed", tells="Shock test") == 4
