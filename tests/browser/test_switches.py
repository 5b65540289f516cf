from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.room import Room
from tests.browser.starter import sign_up


def test_a_master_switches_modules_on_and_adds_their_sample(browser, server):
    marta = sign_up(Room(browser, server))
    page = marta.page
    page.locator("form[action$='starter/'] button").first.click()
    marta.tap("House rules").tap("Optional modules")
    setting = page.get_by_label("Models beyond range can die")
    expect(setting).to_be_hidden()
    for name in ("Nearest model first", "Wounds spread over the squad"):
        page.get_by_label(name).check()
    setting.check()
    marta.tap("Save").sees("replace the same rule")
    expect(page.get_by_text("replace the same rule")).to_be_in_viewport()
    expect(page.get_by_text("replace the same rule")).to_be_focused()
    assert faults(marta) == []

    page.get_by_label("Wounds spread over the squad").uncheck()
    expect(marta.tap("Save").page.get_by_text("The house rules are saved.")).to_be_in_viewport()
    marta.tap("House rules").sees("Nearest model first", "details:has(.switches) > summary")
    expect(setting).to_be_checked()
    page.get_by_role("button", name="Add to the campaign").click()
    marta.sees("“The Toll on the Dyke” is among the campaign’s missions.")
    assert marta.faults == []
