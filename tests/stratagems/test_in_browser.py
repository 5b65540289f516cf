from playwright.sync_api import expect


def test_a_master_writes_a_card_and_puts_it_in_a_deck(server, browser):
    page = browser.new_page(locale="en")
    page.goto(server.setup_url)
    page.locator("main input[type=text]").fill("Marta")
    for password in page.locator("main input[type=password]").all():
        password.fill("a long password")
    page.locator("main button").click()
    page.goto(f"{server.url}/cards/new/")
    preview = page.locator("#preview")

    page.get_by_label("Name").fill("Rust")
    for _ in range(2):
        page.get_by_role("button", name="Add an effect").click()
    page.get_by_label("What happens?").first.select_option("harm")
    expect(page.get_by_label("Which value?").first).to_be_hidden()
    page.get_by_label("Which value?").last.select_option("save")
    page.get_by_label("In what way?").last.select_option("worse")
    expect(preview.get_by_role("listitem")).to_have_text(["1 mortal wound, once", "Save worse by 1"])
    page.get_by_role("button", name="Remove this row").first.click()
    expect(preview.get_by_role("listitem")).to_have_text(["Save worse by 1"])
    page.get_by_label("Name").press("Enter")
    expect(page.locator(".stratagem li")).to_have_text(["Save worse by 1"])

    page.get_by_role("link", name="New deck").click()
    page.get_by_label("Name").fill("Mine")
    page.get_by_role("button", name="One more of Rust").click(click_count=2)
    expect(page.locator("[data-total]")).to_have_text("2")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("2 cards")).to_be_visible()
