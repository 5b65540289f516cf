"""From a tap to the changed screen, in a slowed Chromium: `python -m benchmarks.browser`."""

import json
import shutil
import sys
from random import Random
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.ratios import Duel
from benchmarks.rig import Client, Table, installed

SLOWED = 4
ATTACKS = 10
# Both are by the clock that the two pages share. A frame after the change, it has been painted.
_NOTE_THE_TIMES = """
addEventListener("click", () => (window.tapped = Date.now()), true);
const painted = () => requestAnimationFrame(() => setTimeout(() => (window.shown = Date.now())));
document.addEventListener("live:shown", painted);
"""
_SHOWN = "since => window.shown > since && window.shown"


def _phone(browser: Browser, device: Client, path: str) -> Page:
    context = browser.new_context(viewport={"width": 390, "height": 844}, locale="it")
    cookies = device.http.cookies.items()
    context.add_cookies([{"name": name, "value": value, "url": device.url} for name, value in cookies])
    page = context.new_page()
    page.add_init_script(_NOTE_THE_TIMES)
    page.goto(device.url + path)
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    return page


def measure() -> dict[str, float]:
    """Medians for “Roll”, on the attacker's phone and on another."""
    own: list[float] = []
    other: list[float] = []
    with installed("laptop", env={"DRAPPELLO_LANGUAGE": "it"}) as site, sync_playwright() as playwright:
        duel = Duel(Table(Client.first_account(site.url, site.setup_path()), Random(1)), 0)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        path = f"/battles/{duel.table.battle}/"
        attacker, onlooker = (_phone(browser, one, path) for one in [*duel.table.players.values()][:2])
        for _ in range(ATTACKS):
            declared = duel.by_api(duel.player, duel.attack)
            onlooker.wait_for_selector(f'#live[data-revision="{declared}"]')
            attacker.wait_for_timeout(1000)
            attacker.click("#roll")
            tapped = attacker.evaluate("tapped")
            for page, times in ((attacker, own), (onlooker, other)):
                times.append(page.wait_for_function(_SHOWN, arg=tapped, polling=200).json_value() - tapped)
            duel.revision += 1
            duel.undo(declared)
    return {"own_screen_ms": median(own), "other_screen_ms": median(other)}


if __name__ == "__main__":
    sys.stdout.write(json.dumps(measure()) + "\n")
