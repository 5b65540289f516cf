from playwright.sync_api import expect

from tests.browser.room import PHONE
from tests.engine.table import pg
from tests.missions.importing.files import SHEET


def test_a_cell_is_filled_in_on_the_preview(room):
    master = room.set_up(pg("ada")).seat("master", PHONE)
    page, sheet = master.page, SHEET.replace(",30,", ",6-36,").encode()
    page.goto("/enemies/import/")
    page.locator("[type=file]").set_input_files({"name": "band.csv", "mimeType": "text/csv", "buffer": sheet})
    master.tap("Show the preview").tap("Untick all").tap("Go to the first")
    expect(page.get_by_label("Spingarda · Range")).to_be_focused()
    page.keyboard.type("36")
    expect(page.get_by_label("Taddeo D’Alò")).to_be_checked()
    master.tap("Import the ticked sheets").sees("1 sheet is imported").sees("Spingarda")
