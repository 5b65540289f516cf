import pytest
from playwright.sync_api import expect

from tests.engine.table import pg
from tests.missions.notation.texts import SEVEN, SEVEN_NAMES


@pytest.mark.rule("ABIL-10")
def test_seven_enemies_are_one_paste_and_two_taps(room):
    master = room.set_up(pg("ada")).seat("master")
    page = master.page
    page.goto("/enemies/")
    master.tap("New enemy")
    expect(page.get_by_label("Type or paste here")).to_be_focused()
    page.keyboard.insert_text(SEVEN)
    expect(page.locator("#preview h3")).to_have_text(SEVEN_NAMES)
    master.sees("7 ready", "#tally").tap("Save").sees("7 sheets are saved")
    assert master.count_taps() == 2

    master.tap("Copy as text").tap("Copy the text").sees("Copied.").tap("Back").tap("New enemy")
    expect(page.get_by_label("Type or paste here")).to_be_empty()
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("#preview article", has_text="Draga")).to_contain_text("It is already there")
