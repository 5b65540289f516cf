from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.room import PHONE, Room
from tests.browser.starter import path_of, sign_up

MOST_TAPS = 50


def test_two_phones_lay_the_table_play_a_round_and_give_up(browser, server):
    new_room = Room(browser, server)
    marta = sign_up(new_room)
    marta.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    marta.tap("Skirmish", "header").tap("Draw the skirmish").sees("Mission cards")
    assert marta.count_taps() == 2
    assert faults(marta) == []

    gino = new_room.person()
    gino.page.goto(path_of(marta, "QR code of the invitation"))
    gino.page.get_by_label("Your name").fill("Gino")
    gino.tap("Join the skirmish").sees("Mission cards")
    marta.sees("Gino").tap("Start the skirmish")
    gino.page.wait_for_url("**/battles/*/")

    marta.tap("Give the orders").tap("Roll for everybody")
    onward = marta.page.locator("#card .btn.primary, #answers [data-key=n]").last
    for _ in range(MOST_TAPS):
        if marta.page.locator("#orders-2").count():
            break
        onward.click()
        expect(marta.page.locator(".sending")).to_have_count(0)
    marta.tap("More phones").sees("/skirmish/", "#invite")
    gino.sees("Round 2 of 20").sees("Orders for the round")

    marta.tap("#live .home").tap("Give up").sees("Defeat")
    gino.sees("The enemy’s victory points")
    assert marta.faults == gino.faults == []
