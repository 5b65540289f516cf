"""One evening in each engine that people's browsers have, on an address that is no secure context."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from tests.browser import webdriver
from tests.browser.room import LAPTOP, PHONE

NAME = 'Niccolò 6" <b>'


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def people(request, server, tmp_path_factory):
    start, origin = getattr(webdriver, request.param), f"http://{webdriver.HOST}:{server.port}"
    with ExitStack() as stack:
        drivers = [stack.enter_context(start(tmp_path_factory.mktemp("browser"))) for _each in range(2)]
        yield [
            webdriver.Person(one, origin, size) for one, size in zip(drivers, (LAPTOP, PHONE), strict=True)
        ]


@pytest.mark.browser
def test_an_evening(server, people):
    master, player = people
    master.open(urlsplit(server.setup_url).path).type("[name=name]", "Marta")
    assert master.run("return isSecureContext") is False
    assert not master.all("#old-browser")[0].is_displayed()
    for field in master.all("[type=password]"):
        field.send_keys("a long enough password")
    master.tap("Create the account").tap("Begin the starter campaign")

    player.open(master.find("QR code of the invitation").get_property("pathname"))
    player.type("[name=name]", NAME).tap("Niccolò Vespri").sees("Long rifle")
    master.sees(NAME).tap("Start the stage").sees("Round 1")

    player.tap("6", "#card")
    master.wait(lambda: "Niccolò" not in master.find("#card").text, "the player's die")
    for row in master.run("return [...document.querySelectorAll('#card li')].map(row => row.id)"):
        master.tap("1", f"#{row}")
    player.tap("Action", "#card").tap("Open crate 1").tap("#shoot-e1").tap("Hit", "#results").sees("to wound")
    assert player.fits()
    player.tap("#results .harm:last-child").tap("End the turn")
    master.sees("Niccolò Vespri ends")

    with player.asleep():
        server.kill()
        server.start()
        master.tap("Bruna Ferrante", ".desk-units").tap("0", "#set-wounds").sees("Bruna Ferrante falls")
    player.sees("Shocked: a death")

    master.find("#live .drawer").send_keys(Keys.ESCAPE)
    master.tap("#live .goal").tap("#end-battle").tap("Go to the end of the stage").tap("#one-page > summary")
    player.tap("settle it now").tap("Long rifle").tap("Mastery")
    master.sees("Mastery").tap("Crippling injury").tap("Confirm, and update the sheets")
    player.sees("The sheets are up to date").tap("My characters").tap("Whole sheet and history")
    assert player.sees("Mastery").fits()

    master.open("/cards/new/").type("[name=name]", "Siren").driver.refresh()
    master.tap("Discard the changes")
    master.wait(lambda: not master.find("[name=name]").get_property("value"), "an empty form")
    master.tap("Add an effect")
    Select(master.find("[name=effects-0-type]")).select_by_value("harm")
    master.type("[name=name]", "Alarm").sees("Happens once", "#preview").driver.refresh()
    master.sees("not saved, is back").tap("Save", ".save-bar").sees("Alarm 1 mortal wound")
    assert "Traceback" not in server.output


def test_only_a_browser_that_is_too_old_is_told_so(room):
    def forget_has(route):
        sheet = route.fetch()
        route.fulfill(response=sheet, body=sheet.text().replace(":has(", ":unheard-of("))

    visitor = room.person()
    visitor.page.goto("/join/")
    expect(visitor.page.locator("#old-browser")).to_be_hidden()
    visitor.page.route("**/*.css", forget_has)
    visitor.page.reload()
    visitor.sees("This browser is too old").tap("Close", "#old-browser")
    expect(visitor.page.locator("#old-browser")).to_have_count(0)
