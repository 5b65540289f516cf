"""The first minutes of the starter campaign, through the pages."""

from tests.browser.room import LAPTOP, PHONE


def sign_up(room):
    master = room.person(LAPTOP)
    master.page.goto(room.server.setup_url.replace(room.server.url, room.origin))
    master.page.get_by_label("Name").fill("Marta")
    for password in master.page.locator("[type=password]").all():
        password.fill("a long enough password")
    master.tap("Create the account").count_taps()
    return master


def path_of(person, name):
    return person.find(name).evaluate("link => link.pathname")


def join(room, master, name, character):
    player = room.person(PHONE)
    player.page.goto(path_of(master, "QR code of the invitation"))
    player.page.get_by_label("name").fill(name)
    return player.tap(character)
