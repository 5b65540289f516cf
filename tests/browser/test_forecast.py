from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.starter import sign_up


def test_a_forecast_fills_in_is_stopped_and_shows_a_game(new_room):
    new_room.server.command("demo")
    master = sign_up(new_room)
    page = master.page
    page.goto("/campaigns/1/missions/")
    master.tap("Forecast").tap("Number of games and seed")
    page.get_by_label("Games", exact=True).fill("10000")
    master.tap("Run the forecast")
    # Its workers yield to every other process of a busy machine.
    expect(page.locator("#win")).to_contain_text("%", timeout=120_000)
    master.sees("of 10000").tap("Stop").sees("You stopped this forecast")
    assert faults(master) == []

    expect(master.find("Watch a sample game")).to_be_visible(timeout=120_000)
    master.tap("Watch a sample game").sees("Step 1 of")
    page.keyboard.press("ArrowRight")
    master.sees("Step 2 of").tap("#round-2").sees("Round 2", within="#told h2")
    assert faults(master) == []
