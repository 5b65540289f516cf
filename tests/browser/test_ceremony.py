"""A campaign's end and its sequel, through the screens, with two phones and the TV."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.room import SMALL_PHONE, TV, Room
from tests.browser.starter import join, path_of, sign_up
from tests.campaign.archive.rich import jpeg


@pytest.fixture
def room(browser, server):
    """A phone on a home network has no clipboard API, and localhost would hide that."""
    room = Room(browser, server, server.url.replace("127.0.0.1", "laptop.test"))
    yield room
    assert [fault for person in room.people for fault in person.faults] == []


def test_a_finale_is_told_to_the_table_and_goes_on_in_a_sequel(room):
    master = sign_up(room).tap("Begin the starter campaign")
    anna, bruno = join(room, master, "Anna", "Bruna"), join(room, master, "Bruno", "Niccolò")
    anna.page.set_viewport_size(dict(zip(("width", "height"), SMALL_PHONE, strict=True)))
    tv = room.person(TV)
    tv.page.goto(path_of(master, "Open the shared screen"))

    home = bruno.page.url
    bruno.tap("Whole sheet").tap("Add a portrait")
    bruno.page.locator("[type=file]").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"no"}
    )
    bruno.tap("Save")
    expect(bruno.page.locator(".errorlist:visible")).to_have_count(1)
    bruno.page.locator("[type=file]").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg(90)}
    )
    expect(bruno.page.locator("#framing canvas")).to_be_visible()
    expect(bruno.page.locator(".errorlist:visible")).to_have_count(0)
    bruno.tap("Save").sees("The portrait is saved").page.goto(home)

    master.tap("We played it on paper").tap("Mark as achieved", "#goal-primary").tap(
        "Mark as dead", "#slot-1"
    )
    tv.sees("writing down")
    # Leaving the field saves it.
    master.page.locator("#slot-1 [name=felled_by]").fill("The Cantor")
    master.tap("This stage ends the campaign").tap("#pace-next")
    tv.sees("Victory")
    anna.sees("Victory")
    master.tap("#pace-next").tap("Next: Bruna")
    tv.sees("Struck down by The Cantor").sees("Anna throws the die")
    anna.tap("Crippling injury", "#theatre")
    room.server.kill()
    room.server.start()
    bruno.page.reload()
    for screen in (tv, bruno, master):
        screen.sees('5" → 4"')
    assert [faults(person) for person in (anna, master)] == [[], []]

    master.tap("Everything on one page").tap("Tell the finale")
    tv.sees("It ends in victory")
    master.tap("Next: The fallen").tap("Next: Prestige")
    tv.sees("rank 1 of 4")
    master.tap("Everything on one page").tap("Confirm, and finish")
    anna.tap("Copy the recap").sees("Copied").tap("Picture and PDF")
    expect(anna.page.locator("#live a[download]")).to_have_count(2)

    master.tap("Go to the finale").tap("Begin the sequel")
    for screen in (tv, bruno):
        screen.sees(" II")
    bruno.tap("Whole sheet").sees("Blooded").sees("Prestige is at stake")


LEGEND = """
from campaign.models import PartySlot
from characters.services.awards import grant
slot = PartySlot.objects.get(number=2)
for row in slot.campaign.prestige.rows.all()[:3]:
    grant(slot.character, row, source="", choice="strength" if row.rule == "hardened" else "")
"""


def test_each_scene_opens_at_its_top_and_shows_the_next_step(room):
    master = sign_up(room).tap("Begin the starter campaign")
    anna = join(room, master, "Anna", "Bruna")
    anna.page.set_viewport_size(dict(zip(("width", "height"), SMALL_PHONE, strict=True)))
    room.server.command("shell", "-c", LEGEND)
    master.tap("We played it on paper").tap("Mark as dead", "#slot-1").tap("One more crate", "#slot-1")
    master.tap("This stage ends the campaign").tap("#pace-next").tap("#pace-next").tap("Next: Bruna")
    anna.tap("Crippling injury", "#theatre")
    expect(anna.page.locator("#theatre .landed")).to_be_hidden()
    anna.tap("Clearing flamer", "#theatre").sees("Mastery", "#theatre")
    anna.page.evaluate("scrollTo(0, 0)")
    anna.tap("#more-below")
    expect(anna.page.locator("#theatre [data-next]").first).to_be_in_viewport()
    expect(anna.page.locator("#more-below")).to_be_hidden()
    master.tap("Everything on one page")
    expect(anna.sees("Dice and choices").page.locator("h1")).to_be_in_viewport()
    for shown in ("h1", "#confirm .primary"):
        expect(master.page.locator(shown)).to_be_in_viewport(ratio=1)

    cards = master.tap("Offer a few cards").page.locator("[data-choice]:visible")
    expect(cards).to_have_count(6)
    master.page.locator("[data-find]").fill("audit")
    master.tap("Offer Audit").sees("Offered: 1")
    expect(cards).to_have_count(1)
    expect(cards).to_contain_text("The whole squad")
