from playwright.sync_api import expect

from tests.browser.starter import sign_up


def test_folds_errors_long_choices_and_files(new_room):
    master = sign_up(new_room).tap("Begin the starter campaign")
    page, home = master.page, master.page.url
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/missions/1/")

    master.tap("Secondary missions")
    ticked = page.locator("[name=secondaries]:checked").count()
    page.locator("[data-find]").fill("no such errand")
    page.locator("[data-find]").press("Enter")
    expect(page.locator("[data-choice]:visible")).to_have_count(0)
    master.tap("Allies").tap("Add an ally").page.get_by_label("Its own name").fill("Pia")
    master.tap("Allies").sees("Its own name, if any: Pia").tap("Save", ".save-bar")
    expect(page.locator("[name=allies-0-profile]")).to_be_focused()
    expect(page.locator(".errorlist")).to_be_in_viewport()
    assert page.locator("[name=secondaries]:checked").count() == ticked > 0

    master.count_taps()
    assert master.tap("Cancel").count_taps() == 2

    # A key can outrun Playwright's request to hear of file choosers, so that is made first.
    with page.expect_file_chooser() as choosing:
        page.goto("/packs/")
        page.get_by_label("Pack", exact=True).press("Space")
    choosing.value.set_files({"name": "mine.json", "mimeType": "application/json", "buffer": b"{}"})
    master.sees("mine.json", ".upload")

    page.goto(home)
    master.tap("We played it on paper").tap("Confirm, and update").sees("up to date").page.goto(home)
    master.tap("We played it on paper").page.wait_for_url("**/stages/2/")
    page.goto(f"{home}history/#stage-1")
    expect(page.locator("#stage-1 > details")).to_have_attribute("open", "")
