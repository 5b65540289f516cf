from urllib.parse import urlsplit

from tests.browser.starter import join, sign_up


def test_whoever_loses_their_seat_is_told_and_a_guest_becomes_a_master(new_room):
    master = sign_up(new_room).tap("Begin the starter campaign")
    master.page.wait_for_url("**/campaigns/*/")
    home = master.page.url
    anna, bruno = (
        join(new_room, master, "Anna", "Niccolò Vespri"),
        join(new_room, master, "Bruno", "choose later"),
    )

    master.page.goto(f"{home}people/")
    master.tap("Remove")
    anna.sees("You are no longer at this table")

    master.page.goto(f"{home}house-rules/")
    master.tap("Delete the campaign").sees("Deleted campaigns")
    bruno.sees("You are no longer at this table")
    master.tap("Recover").sees("is back")
    bruno.tap("Try again").page.wait_for_url(home)

    master.tap("Server").page.get_by_label("Who is it for?").fill("Bruno")
    master.tap("Make an invitation")
    bruno.page.goto(urlsplit(master.page.locator(".one-time code").inner_text()).path)
    bruno.page.get_by_label("Password").fill("a long enough password")
    bruno.tap("Create the account").sees("Library").page.wait_for_url(home)
