"""A newcomer with a small phone."""

import pytest
from playwright.sync_api import expect

from engine.data.commands import Correct
from tests.browser.audit import faults
from tests.browser.room import SMALL_PHONE
from tests.browser.starter import path_of, sign_up

# The step's words and the button that it waits for are whole on the screen, with nothing over them.
OUT_OF_SIGHT = """() => [...document.querySelectorAll("#coach p, .awaited, .onward .btn")].filter((one) => {
  const { x, width, top, bottom } = one.getBoundingClientRect();
  return [top + 3, bottom - 3].some((y) => !one.contains(document.elementFromPoint(x + width / 2, y)));
}).map((one) => one.textContent)"""
# The second half of a double tap, which lands just as the answer to the first is shown.
TAP_AGAIN = """(what) =>
  document.addEventListener("live:shown", () => document.querySelector(what).click(), { once: true })"""
GUARD_MS = 450


def step(person):
    return person.page.locator("#lesson").get_attribute("data-step")


def at_step(person, name):
    expect(person.page.locator("#lesson")).to_have_attribute("data-step", name)
    return person


def at_rest(person):
    """What is still fading in has too little contrast."""
    person.page.evaluate("Promise.allSettled(document.getAnimations().map((one) => one.finished))")
    return person


def go_on(person):
    person.page.wait_for_timeout(GUARD_MS)
    return person.tap("#on, .awaited")


def open_at(room, name, **more):
    person = room.person(SMALL_PHONE, **more)
    person.context.add_cookies([{"name": "drappello_first_fight", "value": name, "url": room.origin}])
    person.page.goto("/first-fight/")
    return at_step(person, name)


@pytest.mark.rule("LEARN-1")
@pytest.mark.parametrize("language", ["it", "en"])
def test_following_the_highlight_wins_the_first_fight(room, language):
    newcomer = room.person(SMALL_PHONE, language=language)
    newcomer.page.goto("/rules/")
    at_step(newcomer.tap("#first-fight"), "welcome")
    while step(newcomer) != "done":
        assert newcomer.taps < 45
        assert newcomer.page.evaluate(OUT_OF_SIGHT) == [], step(newcomer)
        go_on(newcomer)


@pytest.mark.rule("LEARN-1")
def test_a_wrong_tap_a_double_tap_and_a_step_back(room):
    newcomer = open_at(room, "hit")
    newcomer.tap("Outcome").tap("Missed").sees("That is for real dice", "#nudge")
    found = faults(at_rest(newcomer))
    newcomer.page.evaluate(TAP_AGAIN, "#roll")
    at_step(go_on(newcomer), "wound").page.wait_for_timeout(GUARD_MS)
    at_step(newcomer.tap("#back"), "hit")
    for name in ("shock", "prize", "done"):
        found += faults(at_rest(open_at(room, name)))
    assert found == []


@pytest.mark.rule("LEARN-1")
def test_a_guest_plays_it_while_waiting_through_a_restart_and_is_called_to_the_table(new_room):
    master = sign_up(new_room).tap("Begin the starter campaign")
    home = master.page.url
    master.page.goto(f"{home}people/")
    master.tap("I admit each newcomer")
    master.page.goto(home)
    guest = new_room.person(SMALL_PHONE)
    guest.page.goto(path_of(master, "QR code of the invitation"))
    guest.page.get_by_label("name").fill("Luca")
    guest.page.locator("main form button").last.click()
    guest.sees("Waiting to be admitted").tap("#first-fight")
    at_step(go_on(at_step(guest, "welcome")), "sheet")
    master.tap("Admit")
    guest.sees("You are in", "#call")
    new_room.server.kill()
    new_room.server.start()
    at_step(go_on(guest), "initiative")
    master.tap("Start the stage")
    guest.sees("Your battle has begun", "#call").tap("#call").sees("Roll for initiative")
    guest.page.go_back()
    at_step(guest, "initiative")


@pytest.mark.rule("LEARN-2")
def test_a_tip_goes_with_the_next_tap_or_with_its_cause_and_does_not_come_back(room):
    room.set_up(commands=[Correct("wounds_left", 1, "bo")])
    master, ada, bo = room.seat("master"), room.seat("ada", SMALL_PHONE), room.seat("bo")
    ada.tap("#shoot-e1").sees("stay hidden until it is hit", "#dock").tap("Call it off").tap("#shoot-e1")
    expect(ada.sees("to hit", "#card").page.locator(".tip")).to_have_count(0)

    bo.sees("Shock bars tactics", "#dock").page.wait_for_timeout(3200)
    with bo.page.expect_response("**/battles/tip/"):
        master.tap("#unit-bo a").tap("6", "#set-wounds")
    master.tap("1", "#set-wounds")
    expect(bo.sees("Shocked").page.locator(".tip")).to_have_count(0)


@pytest.mark.rule("LEARN-3")
def test_tapping_explains_and_spends_nothing(room):
    ada = room.set_up().seat("ada", SMALL_PHONE)
    ada.tap("[data-terms=toughness]").sees("Toughness 4", "#why").sees("harder it is to wound", "#why")
    ada.tap("Close", "#why").tap("The turn", "#card").sees("At least half covered", "#why").tap(
        "Close", "#why"
    )
    ada.tap("#tactic-smoke").sees("−1 to hit", "#tactics").tap("#mine-ada h2")
    expect(ada.page.locator("#tactics [open], #undo")).to_have_count(0)

    ada.page.evaluate(TAP_AGAIN, "#card [data-key=e]")
    ada.spend("smoke").sees("In smoke", "#mine-ada").page.wait_for_timeout(GUARD_MS)
    ada.sees("End the turn", "#card")


@pytest.mark.rule("LEARN-4")
def test_the_rules_are_short_until_searched_or_linked_to(room):
    reader = room.person(SMALL_PHONE, language="it")
    reader.page.goto("/rules/")
    assert reader.page.evaluate("document.documentElement.scrollHeight") < 5000
    for typed, first in (
        ("seminascosto", "ATK-6"),
        ("Cariche", "TURN-3"),
        ("opportunita", "ENG-2"),
        ("tac-1", "TAC-1"),
    ):
        reader.page.fill("#find-rule", typed)
        reader.sees(first, "#found > :first-child h3")
    found = faults(reader)
    reader.page.fill("#find-rule", "granata")
    reader.tap("ATK-9", "#found")
    expect(reader.find("#ATK-9")).to_be_in_viewport()
    reader.page.fill("#find-rule", "zzz")
    reader.sees("Nessuna regola", "#reference").page.goto("/healthz")
    reader.page.goto("/rules/#SHOCK-3")
    expect(reader.find("#SHOCK-3")).to_be_in_viewport()
    assert found == []
