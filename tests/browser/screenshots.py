"""Takes the README's pictures: `make screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.room import TV, Room
from tests.browser.starter import join, path_of, sign_up
from tests.support.chromium import launch
from tests.support.server import ROOT, Server

FOLDER = ROOT / "docs" / "screenshots"


def take(name, person):
    person.page.evaluate("scrollTo(0, 0)")
    person.page.screenshot(path=FOLDER / f"{name}.png", animations="disabled")


def play(room):
    master = sign_up(room).tap("Begin the starter campaign")
    player, screen = join(room, master, "Luca", "Tancredi Malaspina"), room.person(TV)
    screen.page.goto(path_of(master, "Open the shared screen"))
    master.tap("Start the stage")
    take("briefing", screen.sees("Roll for initiative"))
    for unit, face in zip(
        ["pg2", "e1", "e3", "pg3", "e5", "pg1", "pg4", "pg5", "pg6"], "655432211", strict=True
    ):
        master.tap(face, f"#due-{unit}")

    room.dice_show(5)
    master.tap("#shoot-e3").tap("Roll and end")
    for enemy, target in (("e1", "pg3"), ("e2", "pg1")):
        master.tap(f"[data-pick=shoot-{target}]", f"#enemy-{enemy} + label + .tab")
    master.find("#enemy-e4 + label + .tab").wait_for()
    take("dashboard", master)

    master.tap("With our own dice").tap("2", "#results").tap("Missed").tap("Missed").tap("Missed")
    master.tap("End the turn")
    take("phone", player.sees("End the turn"))
    player.tap("Charge").tap("#charge-e1").tap("Reaches")
    throws = iter(["642536", "5614", "2153"])
    while player.find("#faces form").count():
        count = int(player.find("#faces form").get_attribute("data-dice"))
        player.tap("Faces").page.get_by_label("The faces").fill(next(throws)[:count])
        player.tap("Enter")
    screen.sees("loses", ".spotlight").page.locator("#held").wait_for(state="hidden")
    take("shared", screen)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder), PYTHONPATH=str(ROOT / "tests/support/seeded")).start()
        try:
            play(Room(launch(playwright), server, f"http://laptop.test:{server.port}"))
        finally:
            server.close()
