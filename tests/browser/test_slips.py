"""What a browser, a network or a slip of the finger must not lose or show."""

import pytest
from playwright.sync_api import expect

from engine.data.cards import Card
from engine.data.commands import Attack
from tests.browser.starter import sign_up
from tests.engine.table import gun, pg

OLD_BROWSER = """
delete AbortSignal.timeout;
window.FormData = class extends FormData { constructor(form) { form ? super(form) : super(); } };
"""


def test_a_tap_survives_an_old_browser_a_changed_cookie_and_a_lost_answer(room):
    room.set_up(pg("ada"), pg("bo"))
    ada, master = room.seat("ada"), room.seat("master")
    for person in (ada, master):
        person.context.add_init_script(OLD_BROWSER)
        person.page.reload()
    for name in ("csrftoken", "drappello_csrf"):
        ada.context.add_cookies([{"name": name, "value": "x" * 32, "url": room.origin}])
    ada.tap("#shoot-e1")
    master.sees("Ada attacks Orc 1")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ada.page.route("**/battles/*/", lose_the_answer, times=1)
    ada.tap("Missed")
    ada.sees("End the turn")
    ada.page.evaluate("dispatchEvent(new Event('online'))")
    expect(ada.page.locator("#toasts .notice")).to_have_count(0)
    expect(
        master.page.get_by_text("Ada misses Orc 1", exact=False).and_(master.page.locator(".line"))
    ).to_have_count(1)


def test_hidden_secrets_and_the_secret_box_stay_as_they_were_left(room):
    room.set_up(
        pg("ada", weapons=[gun(attacks=3)]), deck=[Card("Fog")], commands=[Attack("ada", "gun", "e1")]
    )
    master, ada = room.seat("master"), room.seat("ada")
    master.tap("Dice tray").page.get_by_label("Secret", exact=True).check()
    master.page.keyboard.press("h")
    expect(master.page.locator("#hand .hand")).to_be_hidden()
    for notation in ("2D6", "3D6"):
        master.page.get_by_label("Dice", exact=True).fill(notation)
        master.tap("Throw", within="#tray")
        expect(master.page.get_by_label("Secret", exact=True)).to_be_checked()

    tab = master.context.new_page()
    tab.route("**/battle.js*", lambda route: route.abort())
    tab.goto(room.position["path"])
    expect(tab.locator("#hand .hand")).to_be_hidden()

    ada.tap("Faces", "#card").page.get_by_label("The faces").fill("4 5")
    master.tap("Elevated")
    expect(ada.find("Elevated", within=".toggles")).to_have_attribute("aria-pressed", "true")
    expect(ada.page.get_by_label("The faces")).to_have_value("4 5")
    assert "D6" not in ada.page.locator("#fold-log").text_content()


@pytest.mark.parametrize("leave", ["language", "back", "errand"])
def test_the_mission_editor_keeps_its_work(new_room, leave):
    master = sign_up(new_room)
    page = master.page
    page.goto("/missions/")
    master.tap("starter")
    page.goto("/missions/new/")
    page.get_by_label("Name", exact=True).fill("Raid")
    page.get_by_label("Primary goal").fill("Open the gate")
    master.tap("Scoring").page.get_by_label("How is it scored?").select_option("activate")
    page.locator("[name=waves-0-profile]").select_option(index=1)
    for row in (1, 2):
        master.tap("Add enemies").page.locator(f"[name=waves-{row}-profile]").select_option(index=1 + row)
    page.locator("[data-rows=waves] [data-remove-row]").nth(1).click()
    chosen = page.locator("[name=waves-2-profile]").input_value()

    if leave == "language":
        master.tap("Italiano").tap("English")
    elif leave == "back":
        master.tap("Rules").page.go_back()
        page.reload()
    else:
        master.tap("Board", within="[aria-labelledby=go-on]").tap("Objective", within=".palette")
        page.reload()
        master.sees("Not saved yet").tap("Save", within="#board-form").sees("1 objective")
    master.sees("not saved, is back")
    expect(page.locator("[data-rows=waves] [data-row]:visible")).to_have_count(2)
    expect(page.locator("[name=waves-2-profile]")).to_have_value(chosen)
    expect(page.get_by_label("How is it scored?")).to_have_value("activate")
    expect(page.get_by_label("How is it scored?")).to_be_visible()

    if leave != "errand":
        master.tap("Objectives, crates").page.get_by_label("Objectives", exact=True).fill("1")
    master.tap("Save", within=".save-bar").sees("“Raid” is saved")
    page.goto("/missions/new/")
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
