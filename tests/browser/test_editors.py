"""The editors offer only what would make a difference, and keep what their errands make."""

from playwright.sync_api import expect

from tests.browser.starter import sign_up
from tests.campaign.archive.rich import jpeg
from tests.engine.table import pg


def offered(page, label):
    return page.get_by_label(label).locator("option:not([disabled])")


def test_the_card_editor_offers_only_what_would_make_a_difference(room):
    page = room.set_up(pg("ada")).seat("master").page
    page.goto("/cards/new/")
    page.get_by_role("button", name="Add an effect").click()
    page.get_by_label("What happens?").select_option("harm")
    expect(page.locator("#preview")).to_contain_text("Happens once")
    expect(offered(page, "How long does it last?")).to_have_text(
        ["Happens once", "Every round, for a number of rounds", "Every round, for the rest of the battle"]
    )

    page.get_by_label("What happens?").select_option("change")
    page.get_by_label("Which value?").select_option("hit")
    expect(page.locator("#preview")).to_contain_text("Hit roll +1")
    expect(page.locator("#preview")).to_contain_text("For 3 rounds")
    expect(page.locator("[name=effects-0-amount]")).to_be_hidden()

    page.get_by_label("Which value?").select_option("magazine")
    expect(offered(page, "On which side?")).to_have_text(["Either side", "The squad"])

    page.get_by_label("What happens?").select_option("reinforce")
    expect(page.get_by_label("Whom does it affect?")).to_be_hidden()
    page.get_by_label("Name").fill("Siren")
    page.get_by_label("Name").press("Enter")
    expect(page.locator(".stratagem li")).to_have_text(["1 enemy unit arrives"])


def test_secondaries_written_from_an_unfinished_mission_come_back_ticked(room):
    master = room.set_up(pg("ada")).seat("master")
    page = master.page
    page.goto("/missions/new/")
    page.get_by_label("Briefing").fill("Not finished.")
    master.tap("Secondary missions")
    for name in ("First", "Second"):
        master.tap("Save and write a new secondary").page.get_by_label("Name").fill(name)
        page.get_by_label("Name").press("Enter")
        expect(page.get_by_label(name, exact=True)).to_be_checked()
    expect(page.get_by_label("First", exact=True)).to_be_checked()
    expect(page.get_by_label("Briefing")).to_have_value("Not finished.")


def test_an_enemy_written_from_an_unfinished_mission_joins_its_rows(room):
    master = room.set_up(pg("ada")).seat("master")
    page = master.page
    page.goto("/missions/new/")
    for name in ("First", "Second"):
        page.locator("[name=waves-0-count]").fill("4")
        master.tap("Save and write a new enemy").page.locator("[name=lines]").fill(f"{name} 6 3/4 2 4+ 3+ 4+")
        master.tap("Save").sees("is saved")
    master.tap("Save and write a new enemy").tap("Use the full form")
    page.locator("[name=name]").fill("Third")
    page.locator("[name=name]").press("Enter")
    chosen = page.locator("[data-rows=waves] [data-row] select option:checked")
    expect(chosen).to_have_text(["First", "Second", "Third"])
    expect(page.locator("[name=waves-0-count]")).to_have_value("4")


def test_a_draft_keeps_its_portrait_and_is_for_its_own_character_alone(new_room):
    master = sign_up(new_room).tap("Begin the starter campaign")
    page, home = master.page, master.page.url
    master.tap("Zefira Lunardi").tap("Edit the sheet")
    editor = page.url
    page.get_by_label("Wounds", exact=True).fill("many")
    page.locator("[type=file]").set_input_files(
        {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": jpeg()}
    )
    master.tap("Save", ".save-bar").sees("The picture that you chose is kept")
    page.goto(editor)
    master.sees("What you had written here").sees("The picture that you chose is kept")

    page.goto(editor.removesuffix("edit/"))
    with page.expect_navigation():
        page.locator("[formaction$='take-out/']").evaluate("button => button.click()")
    page.goto(f"{home}party/new/")
    page.locator("[name=name]").fill("Another")
    master.tap("Save", ".save-bar").sees("Another")
    page.goto(editor)
    expect(page.locator("[name=name]")).to_have_value("Another")
    expect(page.get_by_label("Wounds", exact=True)).not_to_have_value("many")
    expect(page.get_by_text("The picture that you chose is kept")).to_be_hidden()


def test_a_refused_preview_leaves_the_last_one_in_place(room):
    master = room.set_up(pg("ada")).seat("master")
    page = master.page
    page.goto("/cards/new/")
    page.get_by_label("Name").fill("Fog")
    expect(page.locator("#preview")).to_contain_text("Fog")
    page.evaluate("addEventListener('htmx:afterRequest', () => (document.body.dataset.answers += 'x'))")
    page.evaluate("document.body.dataset.answers = ''")
    for answers, cookie in (("x", "drappello_session"), ("xx", "drappello_csrf")):
        master.context.clear_cookies(name=cookie)
        page.get_by_label("Name").fill(cookie)
        expect(page.locator("body")).to_have_attribute("data-answers", answers)
        expect(page.locator("#preview")).to_contain_text("Fog")
