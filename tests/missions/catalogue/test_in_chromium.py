import re

from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.room import Room
from tests.browser.starter import sign_up
from tests.missions.catalogue.export import export


def test_from_the_files_to_an_enemy(browser, server):
    master = sign_up(Room(browser, server))
    page = master.page
    page.goto("/enemies/")
    master.tap("Pick from the catalogue").tap("Load the export")
    files = [{"name": name, "mimeType": "text/csv", "buffer": data} for name, data in export().items()]
    page.locator("[type=file]").set_input_files(files)
    found = faults(master.sees("Datasheets.csv, Datasheets_models.csv"))
    found += faults(master.tap("Load the catalogue").sees("Dredger"))
    page.keyboard.type("net cr")
    expect(page.locator("#found li")).to_have_count(1)
    master.tap("Net Crew").sees("Show the preview")
    page.go_back()
    expect(page).to_have_url(re.compile(r"\?q=net"))
    expect(page.locator("#found li")).to_have_count(1)
    master.tap("Net Crew")
    expect(page.locator("[name=total-1-1]")).to_be_hidden()
    found += faults(master)
    page.locator("[name=size-1]").fill("7")
    master.tap("Show the preview").tap("Import the ticked sheets").sees("8 models")
    assert found + master.faults == []
