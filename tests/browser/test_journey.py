"""From the link in the terminal to the exported history, against the real server and worker."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.room import LAPTOP, TV, Room
from tests.browser.starter import join, path_of, sign_up

AWKWARD = 'T’au Niccolò 6" <b> 🐺'


@pytest.fixture
def room(browser, any_server):
    """A phone on a home network has no secure context, and localhost would hide that."""
    room = Room(browser, any_server, any_server.url.replace("127.0.0.1", "laptop.test"))
    yield room
    assert [fault for person in room.people for fault in person.faults] == []


def download(person, name):
    with person.page.expect_download() as started:
        person.tap(name)
    return Path(started.value.path()).read_text(encoding="utf-8")


def test_a_stage_from_install_to_export(room):
    master = sign_up(room)
    assert master.page.evaluate("isSecureContext") is False
    master.tap("Begin the starter campaign")
    player = join(room, master, AWKWARD, "Niccolò Vespri").sees("Long rifle")
    assert player.count_taps() <= 2
    master.sees(AWKWARD)
    screen = room.person(TV)
    screen.page.goto(path_of(master, "Open the shared screen"))

    master.tap("Start the stage").sees("Round 1")
    player.tap("6", "#card")
    for other in master.page.locator("#card li").evaluate_all("rows => rows.map(row => row.id)"):
        if "Niccolò" not in (master.page.locator(f"#{other}").all_inner_texts() or ["Niccolò"])[0]:
            master.tap("1", f"#{other}")
    screen.sees("Niccolò Vespri", ".spotlight")

    player.tap("Action", "#card").tap("Open crate 1").tap("#shoot-e1").tap("Hit", "#results").sees("to wound")
    room.server.kill()
    room.server.start()
    player.tap("#results .harm:last-child").tap("End the turn")
    screen.sees("loses", ".spotlight")
    master.tap("Bruna Ferrante", ".desk-units").tap("0", "#set-wounds").page.keyboard.press("Escape")
    player.sees("Shocked: a death")
    master.tap("#live .goal").tap("#end-battle").tap("Go to the end of the stage").tap("#one-page > summary")

    player.tap("settle it now").tap("Long rifle").tap("Mastery")
    master.tap("Let the app roll the rest").tap("Start over", "li:has-text('Bruna')").tap("Crippling injury")
    master.find("Confirm, and update the sheets").dblclick()
    player.sees("The sheets are up to date").tap("My characters").tap("Whole sheet and history")
    player.sees("Mastery").page.get_by_label("Move Mastery").select_option(
        label="Bruna Ferrante · Hydraulic maul"
    )
    player.tap("Hand over").sees("Bruna Ferrante").tap("My characters")

    master.tap("History").sees("Bruna Ferrante falls").sees("Crippling injury")
    master.page.context.set_offline(offline=True)
    with master.page.expect_event("requestfailed"):
        master.tap("The whole log")
    master.page.context.set_offline(offline=False)
    master.tap("The whole log").tap("The whole log").sees("Initiative", "#log-1")
    assert "Crippling injury" in download(master.tap("Export the history"), "Markdown")
    assert "crippled" in json.dumps(json.loads(download(master, "Archive")))

    stranger = room.person(LAPTOP)
    stranger.page.goto(master.page.url)
    expect(stranger.page.locator("body")).not_to_contain_text("Bruna")

    master.tap("Campaign", ".page-tabs").tap("Start the stage").tap("Bruna Ferrante", ".desk-units")
    master.tap("#live .drawer .statline .changed").sees("Crippling injury: −1", "#why").tap("Close", "#why")
    master.sees("Mastery", ".drawer")
    player.sees("Roll for initiative")


@pytest.mark.parametrize("club", [False])
def test_six_taps_take_a_new_account_to_round_one(room):
    master = sign_up(room)
    master.tap("Begin the starter campaign").tap("Start the stage").tap("#roll").sees("now", "#order")
    assert master.count_taps() <= 6


@pytest.mark.parametrize("club", [False])
def test_a_stale_form_never_overwrites_a_newer_sheet(room):
    master = sign_up(room).tap("Begin the starter campaign").tap("Bruna Ferrante").tap("Edit the sheet")
    older = master.context.new_page()
    older.goto(master.page.url)
    master.page.get_by_role("textbox", name="Wounds").fill("12")
    master.tap("Save", ".save-bar").sees("12", ".stat-tiles")
    older.get_by_role("textbox", name="Wounds").fill("3")
    older.get_by_role("button", name="Save", exact=True).click()
    expect(older.locator(".errorlist.nonfield")).to_contain_text("changed somewhere else")
    master.page.reload()
    master.sees("12", ".stat-tiles")
