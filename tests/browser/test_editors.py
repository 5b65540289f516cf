"""The editors offer only what would make a difference, and keep what their errands make."""

from playwright.sync_api import expect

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
    for name in ("First", "Second"):
        master.tap("Save and write a new secondary").page.get_by_label("Name").fill(name)
        page.get_by_label("Name").press("Enter")
        expect(page.get_by_label(name, exact=True)).to_be_checked()
    expect(page.get_by_label("First", exact=True)).to_be_checked()
    expect(page.get_by_label("Briefing")).to_have_value("Not finished.")
