from playwright.sync_api import expect

from engine.data.cards import Card
from engine.data.commands import Attack, Correct, EndTurn
from engine.data.dice import Dice
from engine.data.effects import Change, Harm
from engine.data.powers import Duration, Scope
from engine.data.stats import Stat
from tests.engine.table import enemy, gun, pg

ENEMY_TURN = [EndTurn("ada"), EndTurn("bo")]


def is_lit(person, tactic, lit=True):
    expect(person.page.locator(f"#tactic-{tactic}.lit")).to_have_count(int(lit))


def enter(person, *faces):
    person.tap("Faces", "#card")
    for face in faces:
        person.tap(f'#faces [data-face="{face}"]')


def test_faces_are_entered_throw_by_throw_and_a_number_explains_itself(room):
    ada = room.set_up(pg("ada", weapons=[gun(attacks=2)]), pg("bo")).seat("ada")
    ada.tap("#shoot-e1").tap("Elevated").tap("2+", "#figures").sees("Base: 3+", "#why").sees(
        "Elevated: +1 to the roll", "#why"
    )
    expect(ada.find("Read the rule")).to_have_attribute("href", f"{room.origin}/rules/#ATK-1")
    ada.tap("Close", "#why")
    enter(ada, 2, 1)
    ada.sees("Wound roll: 1D6 · 4+")
    enter(ada, 4)
    ada.sees("Saving throw: 1D6 · 4+")
    enter(ada, 3)
    ada.sees("Orc 1 loses 1 wound").sees("real dice")


def test_reactions_light_up_and_never_hold_up_play(room):
    room.set_up(commands=ENEMY_TURN, enemies=[enemy(), enemy()])
    master, ada, bo = room.seat("master"), room.seat("ada"), room.seat("bo")
    is_lit(ada, "go_to_ground", False)
    master.tap("One at a time").tap("#shoot-ada")
    is_lit(ada, "go_to_ground")
    is_lit(bo, "go_to_ground", False)
    ada.spend("go_to_ground")
    master.sees("3+\nsave", "#figures").tap("1", "#results").tap("#charge-ada")
    is_lit(bo, "covering_fire")
    master.tap("Falls short").tap("End the turn")
    is_lit(bo, "covering_fire", False)
    is_lit(ada, "counterattack")
    ada.spend("counterattack").sees("Counterattack", "#card").tap("Missed")
    master.sees("Ada misses Orc 1", ".log").sees("Orc", "#card h2")


def test_a_reroll_goes_back_to_its_throw_after_the_turn_has_ended(room):
    ada = room.set_up().seat("ada")
    ada.tap("#shoot-e1")
    enter(ada, 1)
    ada.tap("End the turn").spend("reroll").sees("Reroll · throw again · Hit roll")
    enter(ada, 5)
    ada.sees("Wound roll: 1D6")


def test_the_master_plays_cards_rolls_a_volley_and_uses_the_tray(room):
    fog = Card("Fog", effects=(Change(Stat.MOVE, -2),), duration=Duration.ROUNDS)
    quake = Card("Quake", scope=Scope.AREA, radius=3, effects=(Harm(Dice(bonus=4)),))
    room.set_up(commands=ENEMY_TURN, enemies=[enemy(), enemy()], deck=[fog, quake])
    master, ada = room.seat("master"), room.seat("ada")
    master.tap("Play the card")
    ada.sees('4"', "#mine-ada").sees("Fog", "#mine-ada")
    master.tap("Play the card")
    for name in ("Ada", "Bo"):
        master.page.locator("#card").get_by_label(name).check()
    master.tap("Those ticked")
    ada.sees("Shocked: wounds", "#mine-ada")
    master.tap("[data-pick=shoot-ada]").tap("Passes its turn", "#enemy-e2 + * + *").tap("With our own dice")
    master.tap("#roll-volley").sees("Round 2")
    master.tap("Dice tray").page.get_by_label("Dice", exact=True).fill("3d6+1")
    master.tap("Throw", "#tray").sees("Dice tray (3D6+1)", ".log")


def test_keys_play_a_turn_and_one_hides_the_secrets(room):
    master = room.set_up(
        enemies=[enemy(wounds=9)], deck=[Card("Ambush")], commands=[Attack("ada", "gun", "e1")]
    ).seat("master")
    master.sees("Ambush").sees("9/9").sees("to wound")
    master.page.keyboard.press("h")
    master.sees("Show secrets")
    assert [
        secret for secret in ("Ambush", "9/9", "to wound") if secret in master.page.inner_text("body")
    ] == []
    for key, told in [
        ("m", "Ada misses Orc 1"),
        ("e", "Ada ends the turn"),
        ("z", "Undone: Ada ends the turn"),
    ]:
        expect(master.page.locator("[aria-disabled]")).to_have_count(0)
        master.page.keyboard.press(key)
        master.sees(told, ".log")


def test_an_update_keeps_folds_focus_and_half_typed_input(room):
    room.set_up(commands=[Correct("revealed", 1, "e1")])
    master, bo = room.seat("master"), room.seat("bo")
    dice = bo.tap("Enemies").tap("Dice tray").page.get_by_label("Dice", exact=True)
    dice.fill("2D")
    master.tap("#shoot-e1").tap("1", "#results").tap("End the turn")
    bo.sees("End the turn").sees("5/6", "#fold-enemies")
    expect(dice).to_have_value("2D")
    expect(dice).to_be_focused()
