from playwright.sync_api import expect

from tests.browser.test_evening import END

WATCH = """() => {
    window.touched = new Set();
    new MutationObserver((records) => records.forEach(({ target }) => {
        const region = (target.closest ? target : target.parentElement)?.closest("[data-region]");
        if (region) touched.add(region.dataset.region);
    })).observe(live, { subtree: true, childList: true, attributes: true, characterData: true });
}"""
SHAPE = """() => {
    const passing = ["open", "aria-disabled", "data-more"];
    const shape = (node) => !node.tagName ? node.nodeValue : [
        node.tagName,
        node.getAttributeNames().filter((name) => !passing.includes(name)).sort().map((name) =>
            node.matches("[name=revision], [name^=csrf]") ? name : `${name}=${node.getAttribute(name)}`),
        [...node.childNodes].map(shape),
    ];
    return [...live.childNodes].map(shape);
}"""


def test_a_region_that_has_not_changed_is_not_touched_and_its_form_still_works(room):
    master, bo = room.set_up().seat("master"), room.seat("bo")
    bo.tap("Dice tray").find("#tray-dice").fill("2D")
    bo.page.evaluate(WATCH)

    master.tap(END)
    bo.sees(END)

    touched = set(bo.page.evaluate("[...touched]"))
    assert "card" in touched
    assert not touched & {"screen", "goals", "sheet-bo", "unit-e1", "title"}
    bo.page.keyboard.type("6")
    bo.tap("Throw", "#tray")
    master.sees("Dice tray (2D6)", ".log")
    assert bo.faults == []


def test_a_page_that_followed_play_is_the_page_that_a_reload_gives(room):
    people = master, ada, bo = [room.set_up().seat("master"), room.seat("ada"), room.seat("bo")]
    ada.tap("#shoot-e1").tap("#roll")
    master.tap("#undo").tap("#order-e1 a").tap("2", "#set-wounds").tap("Close", ".drawer")
    ada.tap("Call it off").tap(END)
    bo.tap("Charge").tap("#charge-e1")
    for person in people:
        expect(person.page.locator("#live")).to_have_attribute(
            "data-revision", bo.find("#live").get_attribute("data-revision")
        )
        followed = person.page.evaluate(SHAPE)
        person.page.reload()
        assert followed == person.page.evaluate(SHAPE)


def test_a_phone_plays_on_after_a_pause(room):
    master, ada = room.set_up().seat("master"), room.seat("ada")
    master.tap("Pause").tap("Pause", "main form")
    ada.sees("paused until", "#card")
    master.tap("Resume")
    ada.tap(END)
    master.sees("Ada ends the turn", ".log")


def test_a_page_that_cannot_take_an_update_loads_afresh(room):
    master, bo = room.set_up().seat("master"), room.seat("bo")
    bo.find("#card").evaluate("card => card.remove()")
    master.tap(END)
    bo.sees(END, "#card")
    expect(bo.page.locator("#offline")).to_be_hidden()
    assert bo.faults.pop()


def test_a_tap_does_not_wait_for_an_update(room):
    master, ada = room.set_up().seat("master"), room.seat("ada")
    address = f"**{room.position['path']}"
    ada.page.route(address, lambda route: route.request.method == "POST" and route.continue_())
    master.tap("#order-bo a")
    with ada.page.expect_request(address):
        master.tap("Elevated", ".drawer")

    with ada.page.expect_response(address, timeout=10_000):
        ada.tap(END)

    expect(ada.page.locator("#offline")).to_be_hidden()
    master.sees("Ada ends the turn", ".log")
