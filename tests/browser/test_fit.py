"""No playing screen overflows or hides a control: long names, a full party, 30 enemies and every module."""

from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from engine.core.modules import MODULES, clash
from engine.data import commands as do
from engine.data.cards import Card
from engine.data.dice import Dice
from engine.data.effects import Change, Harm
from engine.data.goals import Goal
from engine.data.powers import Duration, Scope
from engine.data.stats import Stat
from tests.browser.audit import faults
from tests.browser.room import LAPTOP, PHONE, SMALL_PHONE
from tests.engine.table import blade, enemy, gun, pg

LONG = "Ermenegildo Dell'Ombra, T’au <b> Precipitevolissimevolmente"
PARTY = ("ada", "bo", "cy", "di", "ed", "flo")
HIDDEN_CONTROLS = Path(__file__).with_name("hidden_controls.js").read_text()
OFF_THE_TV = Path(__file__).with_name("off_the_tv.js").read_text()


def every_module():
    chosen = []
    for module in MODULES:
        chosen += [] if clash([*chosen, module]) else [module]
    return chosen


def crowd(room, **table):
    weapons = [replace(gun("rapid fire 1", "heavy", attacks=6), name=LONG), gun(key="pistol"), blade()]
    party = [replace(pg(key, "medic", weapons=weapons), name=f"{key.title()} {LONG}"[:60]) for key in PARTY]
    kinds = [enemy(f"kind{n}", models=1 + n % 2 * 4, weapons=weapons[n % 3 :]) for n in range(6)]
    fog = Card(LONG, text=LONG, effects=(Change(Stat.MOVE, -1),), duration=Duration.ROUNDS)
    quake = Card(LONG[:30], text=LONG, scope=Scope.AREA, radius=3, effects=(Harm(Dice(bonus=9)),))
    return room.set_up(
        *party,
        enemies=[replace(kind, name=f"{n} {LONG}"[:60]) for n, kind in enumerate(kinds) for _ in range(5)],
        goals=[Goal(f"g{n}", LONG, 1, LONG, primary=not n) for n in range(4)],
        deck=[fog, quake],
        objectives=4,
        crates=3,
        tv=True,
        **table,
    )


def misfits(master, ada, tv, least=0.5):
    found = []
    for person, sizes in ((master, [LAPTOP]), (ada, [SMALL_PHONE, PHONE])):
        for width, height in sizes:
            person.page.set_viewport_size({"width": width, "height": height})
            person.page.evaluate("new Promise(requestAnimationFrame)")
            found += [(width, fault) for fault in person.page.evaluate(HIDDEN_CONTROLS)]
    tv.page.wait_for_function("() => !document.getAnimations().some(one => one.playState == 'running')")
    return found + tv.page.evaluate(OFF_THE_TV, least)


def people(room):
    return room.seat("master"), room.seat("ada"), room.tv()


def test_a_horde(room):
    hurt = [do.Correct("wounds_left", 2, key) for key in PARTY[1:]]
    engaged = [do.Near(key, f"e{n}", on=True) for n, key in enumerate(PARTY[1:], 20)]
    revealed = [do.Correct("revealed", 1, f"e{n}") for n in range(1, 31)]
    master, ada, tv = all_ = people(crowd(room, commands=[*hurt, *engaged, *revealed, do.PlayCard(0)]))
    assert misfits(*all_) == []

    ada.page.set_viewport_size({"width": SMALL_PHONE[0], "height": SMALL_PHONE[1]})
    for key in range(1, 5):
        expect(ada.page.locator("[id^=shoot-]").nth(key)).to_be_in_viewport()
    ada.tap("#shoot-e10")
    tv.sees("to wound")
    assert (ada.page.evaluate("document.querySelector('.turn-body').scrollTop"), misfits(*all_)) == (0, [])

    ada.tap("Roll and end")
    for _key in PARTY[1:-1]:
        master.tap("End the turn")
    master.sees("They all pass")
    assert misfits(*all_) + faults(master) == []

    master.tap("Play the card").page.locator("#card").get_by_label("Bo ").check()
    tv.sees("who is within")
    assert misfits(*all_) == []
    master.tap("Those ticked")
    tv.sees("Fell to", "#held")
    assert misfits(*all_) + faults(tv) == []

    master.tap("#end-battle")
    tv.sees("Defeat", ".spotlight")
    assert misfits(*all_) == []


def test_every_module(room):
    traits = [("open_primary", "bases")]
    master, ada, tv = all_ = people(crowd(room, modules=every_module(), traits=traits, initiative=False))
    tv.sees("Briefing")
    assert misfits(*all_) == []

    master.tap("The groups are placed").tap("6", "#card li").tap("1", "#card li")
    ada.tap("Go first", "#card")
    master.page.reload()
    while not master.find("End the turn").count():
        master.tap("#card .answers .btn, #card #roll")
    ada.sees("End the turn")
    assert misfits(*all_) == []

    ada.tap("#shoot-e1")
    tv.sees("to hit")
    assert misfits(*all_) + faults(tv) == []


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_motion_obeys_the_device(room, motion, moves):
    tv = room.set_up(commands=[do.Attack("ada", "gun", "e1"), do.Faces((6,))], tv=True).tv()
    tv.page.emulate_media(reduced_motion=motion)
    animated = (
        "[...document.querySelectorAll('*')].some(one => getComputedStyle(one).animationName != 'none')"
    )
    assert tv.page.evaluate(animated) is moves


def test_a_moment_is_held_once_and_play_goes_on_under_it(room):
    room.set_up(tv=True)
    master, tv = room.seat("master"), room.tv()
    master.tap("#unit-bo a").tap("0", "#set-wounds").page.keyboard.press("Escape")
    tv.sees("Bo", "#held .headline")
    master.tap("End the turn")
    tv.sees("Orc", "#cue b:first-of-type >> nth=0")
    expect(tv.find("#held")).to_be_hidden()
    tv.page.reload()
    expect(tv.find("#held")).to_be_hidden()
