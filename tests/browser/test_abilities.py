"""Writing abilities, a class and a counted weapon in the sheet editors."""

from playwright.sync_api import expect

from tests.engine.table import pg

BOLT = 'As an action · 6+ on 2D6 · 1 use a turn · A foe within 18" · D3 mortal wounds'


def offered(select):
    return select.locator("option:not([disabled])")


def new_enemy(room):
    master = room.set_up(pg("ada")).seat("master")
    master.page.goto("/enemies/new/")
    master.page.locator("[name=name]").fill("Seer")
    master.page.locator("#abilities > summary").click()
    return master.page


def test_an_ability_offers_only_what_would_make_a_difference(room):
    page = new_enemy(room)
    page.get_by_role("button", name="Add an ability").click()
    page.get_by_label("The ability’s name").fill("Veil")
    says, lasts = page.locator("[data-ability-preview]"), page.locator("[name=abilities-0-duration]")
    expect(says).to_contain_text("it is a reminder")
    for field in ("duration", "uses", "test_dice", "range", "radius"):
        expect(page.locator(f"[name=abilities-0-{field}]")).to_be_hidden()

    page.get_by_role("button", name="Add an effect").click()
    page.get_by_label("What happens?").select_option("incoming")
    expect(offered(page.get_by_label("Which value?"))).to_have_count(5)
    page.get_by_label("Which value?").select_option("hit")
    page.get_by_label("In what way?").select_option("worse")
    page.get_by_label("How is it used?").select_option("reaction")
    expect(offered(page.get_by_label("Whom does it affect?"))).to_have_text(["Itself", "The attacker"])
    expect(says).to_contain_text("Attacks against it: Hit roll −1 · For that attack")

    page.get_by_label("How is it used?").select_option("free")
    expect(says).to_contain_text("Until the end of the target's next turn")
    page.get_by_label("What happens?").select_option("heal")
    expect(lasts).to_be_hidden()
    page.get_by_label("How many wounds?").fill("lots")
    expect(says).to_contain_text("“lots” cannot be used")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("How many wounds?")).to_be_focused()


def test_a_draft_brings_back_abilities_with_their_effects(room):
    page = new_enemy(room)
    for preset in ("Regeneration", "Psychic bolt", "Hard to hit"):
        page.get_by_role("button", name=preset).click()
    page.locator("[data-rows=abilities] > [data-row] > [data-remove-row]").first.click()
    gists = page.locator("[data-rows=abilities] > [data-row]:not([hidden]) [data-ability-gist]")
    expect(gists).to_have_text([BOLT, "Shots against it: Hit roll −1"])

    page.reload()

    expect(gists).to_have_text([BOLT, "Shots against it: Hit roll −1"])
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".abilities strong")).to_have_text(["Psychic bolt", "Hard to hit"])


def test_after_a_refusal_the_preview_goes_on_and_the_mended_sheet_is_saved(room):
    page = new_enemy(room)
    page.get_by_role("button", name="Psychic bolt").click()
    page.locator("[name=wounds]").fill("0")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("[name=wounds]")).to_be_focused()

    page.locator("[name=wounds]").fill("3")
    page.locator("[data-ability] > summary").click()
    page.get_by_label("How many wounds?").fill("D6")
    expect(page.locator("[data-ability-preview]")).to_contain_text("D6 mortal wounds")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".abilities")).to_contain_text("D6 mortal wounds")
