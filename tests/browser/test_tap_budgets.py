"""Taps are counted from the moment that a unit's turn opens. Two more budgets are in test_journey.py."""

import pytest
from playwright.sync_api import expect

from engine.data.commands import Correct, EndTurn, Faces, Near
from tests.engine.table import blade, enemy, gun, pg

REVEALED = Correct("revealed", 1, "e1")
END = "End the turn"
TO_THE_ENEMIES = [EndTurn("ada"), EndTurn("bo")]
WOLF = enemy("wolf", weapons=[blade()])


def test_initiative_ending_a_turn_setting_wounds_and_undo(room):
    master = room.set_up(initiative=False).seat("master")
    master.tap("Roll for everybody").sees("now", "#order")
    assert master.count_taps() == 1

    master.tap(END).sees("ends the turn", ".log")
    assert master.count_taps() == 1

    master.tap("#unit-e1 a").tap("2", "#set-wounds").sees("2/6", "#unit-e1")
    assert master.count_taps() == 2

    master.page.keyboard.press("Escape")
    master.tap("Undo: Correction for Orc 1").sees("6/6", "#unit-e1")
    assert master.count_taps() == 1


@pytest.mark.parametrize("who", ["master", "ada"])
def test_an_attack_takes_two_or_three_taps_and_each_extra_takes_one(room, who):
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
        for tap in taps:
            person.tap(*tap if isinstance(tap, tuple) else [tap])
        count = person.count_taps()
        master.sees("Ada ends the turn", ".log > li:first-child").sees(tells, ".log")
        for _ in range(count):
            master.tap("#undo")
        person.sees("Ada", "#card h2")
        return count

    shoot, hit_for_one = "#shoot-e1", ("1", "#results")
    assert plays(shoot, "Roll and end", tells="app’s dice") == 2
    assert plays(shoot, hit_for_one, END, tells="result only") == 3
    assert plays(shoot, hit_for_one, "#charge-e1", "Reaches", hit_for_one, END, tells="with Blade") == 6
    assert plays(shoot, "Pistol", "Missed", END, tells="with Pistol") == 4
    assert plays("#shoot-e3", "Missed", ("1", "#card"), END, tells="Friendly fire") == 4
    reveal = [] if who == "master" else [("Hit", "#results")]
    assert plays("#shoot-e2", *reveal, hit_for_one, END, tells="Ogre 2 loses 1 wound") <= 4

    master.tap("#unit-ada a").tap("4", "#set-wounds").page.keyboard.press("Escape")
    person.sees("Shocked")
    assert plays(shoot, "Passed", "Missed", END, tells="Shock test") == 4


def test_ten_shots_with_the_player_throwing_the_saves_take_four_taps(room):
    room.set_up(enemies=[enemy(models=10, wounds=1)], commands=TO_THE_ENEMIES)
    master, ada = room.seat("master"), room.seat("ada")
    ada.tap("Your dice").tap("I always throw my own saves").sees("Own saves").count_taps()

    master.tap("#shoot-ada").sees("10\ndice").tap("5", "#results").sees("Waiting for the saves of Ada")
    ada.sees("Saving throw: 5D6 · 4+").tap("2", "#counts").sees("4/6", "#mine-ada")
    master.tap(END).sees("Round 2")
    assert master.count_taps() + ada.count_taps() == 4


def aim(master, enemy, pick):
    master.tap(pick, f"#enemy-{enemy} + label + .tab")


def test_a_row_takes_a_tap_for_each_target_and_one_more_whatever_each_does(room):
    room.set_up(enemies=[enemy(), WOLF, enemy("ogre")], commands=[Near("bo", "e3", on=True), *TO_THE_ENEMIES])
    master = room.dice_show(6).seat("master")
    aim(master, "e1", "[data-pick=shoot-ada]")
    aim(master, "e2", "[aria-label=Ada] .gap:nth-of-type(4)")
    aim(master, "e3", "[data-pick=fight-bo]")
    master.tap("Roll for the row").sees("Round 2").sees("Wolf 2 reaches Ada", ".log")
    assert master.count_taps() == 4


def test_thirty_enemies_pass_in_one_tap(room):
    master = room.set_up(enemies=[enemy()] * 30, commands=TO_THE_ENEMIES).seat("master")
    master.tap("They all pass").sees("Round 2")
    assert master.count_taps() == 1


def test_a_round_of_four_characters_and_eleven_enemies(room):
    """The enemies act in three rows, and five of them pass."""
    party = [pg(name, wounds=20) for name in ("ada", "bo", "cy", "di")]
    horde = [enemy()] * 4 + [WOLF] * 3 + [enemy("ogre")] * 4
    initiative = {"ada": 6, "e1": 5, "bo": 4, "e5": 3, "cy": 2, "di": 2, "e8": 1}
    room.set_up(
        *party, enemies=horde, initiative=False, commands=[Faces((n,), key) for key, n in initiative.items()]
    )
    master = room.dice_show(1).seat("master")

    def shoots():
        master.tap("#shoot-e1").tap("Roll and end")

    def row(next_up, skipped_to, **picks):
        for key, pick in picks.items():
            if key in skipped_to:
                master.tap(f"[for=enemy-{key}]")
            aim(master, key, pick)
        master.tap("Roll for the row")
        expect(master.find(next_up)).to_be_visible()

    shoots()
    row("#order-bo.now", ["e4"], e1="[data-pick=shoot-ada]", e4="[data-pick=shoot-bo]")
    shoots()
    row(
        "#order-cy.now",
        ["e7"],
        e5="[aria-label=Cy] .gap:nth-of-type(4)",
        e7="[aria-label=Di] .gap:nth-of-type(5)",
    )
    shoots()
    shoots()
    row("#order-e11.now", ["e9"], e9="[data-pick=shoot-ada]", e10="[data-pick=shoot-di]")
    master.tap(END).sees("Round 2")
    assert master.count_taps() <= 25


def test_the_master_can_hold_a_row_that_is_rolling_and_undo_stops_it(room):
    room.set_up(enemies=[enemy()] * 2, commands=TO_THE_ENEMIES)
    master, ada = room.seat("master"), room.seat("ada")
    master.page.clock.install()
    master.page.reload()
    aim(master, "e1", "[data-pick=shoot-ada]")
    master.tap("Roll for the row").tap("#hold")
    master.page.clock.run_for(10_000)
    ada.spend("go_to_ground")
    master.sees("3+\nsave", "#figures").tap("#roll-volley").sees("Orc 1 ends the turn", ".log").tap("#undo")
    master.page.clock.run_for(10_000)
    master.sees("Undone", ".log > li:first-child").sees("3+\nsave", "#figures")
