"""Takes the README's pictures: `make screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.room import TV, Room
from tests.browser.starter import join, path_of, sign_up
from tests.support.chromium import launch
from tests.support.server import ROOT, Server

FOLDER = ROOT / "docs" / "screenshots"


def play_into_an_attack(room):
    master = sign_up(room).tap("Begin the starter campaign")
    player, screen = join(room, master, "Luca", "Niccolò Vespri"), room.person(TV)
    screen.page.goto(path_of(master, "Open the shared screen"))
    master.tap("Start the stage")
    player.tap("5", "#card")
    master.sees("Niccolò Vespri · Initiative", ".log").tap("6", "#due-e1")
    for face in "4321432":
        if master.page.locator("#card li").count():
            master.tap(face, "#card li")
    while "Niccolò" not in master.page.inner_text("#card h2"):
        master.tap("Shoot" if master.find("Shoot", "#card").count() else "End the turn", "#card")
        if master.page.locator("#roll").count():
            master.tap("#roll").tap("End the turn")
    player.tap("#shoot-e1").tap("Hit", "#results")
    return {"dashboard": master.sees("Kills"), "phone": player, "shared": screen.sees("to wound")}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder)).start()
        try:
            room = Room(launch(playwright), server, f"http://laptop.test:{server.port}")
            for name, person in play_into_an_attack(room).items():
                person.page.evaluate("scrollTo(0, 0)")
                person.page.screenshot(path=FOLDER / f"{name}.png")
        finally:
            server.close()
