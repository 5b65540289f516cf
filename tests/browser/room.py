"""People with browsers, round a real server."""

import json
import pickle

from playwright.sync_api import expect

LAPTOP, PHONE, SMALL_PHONE, TV = (1280, 800), (390, 844), (375, 600), (1920, 1080)
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


class Person:
    def __init__(self, browser, origin, size, language="en", session=None):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(base_url=origin, viewport=viewport, locale=language)
        self.context.set_default_timeout(PATIENCE_MS)
        if session:
            self.context.add_cookies([{"name": "drappello_session", "value": session, "url": origin}])
        self.page = self.context.new_page()
        self.taps = 0
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on(
            "console", lambda said: "Content Security" in said.text and self.faults.append(said.text)
        )
        self.page.on("dialog", self._confirm)

    def _confirm(self, dialog):
        self.taps += 1
        dialog.accept()

    def find(self, name, within="body"):
        """A button, link, fold or tab by its text, or anything by a selector that starts with # or [."""
        scope = self.page.locator(within)
        if name.startswith(("#", "[")):
            return scope.locator(name).first
        found = scope.get_by_role("button", name=name).or_(scope.get_by_role("link", name=name))
        return found.or_(
            scope.locator("summary, .tabs > label, .pick", has_text=name).locator("visible=true")
        ).first

    def tap(self, name, within="body"):
        self.find(name, within).click()
        self.taps += 1
        expect(self.page.locator(".sending")).to_have_count(0)
        return self

    def spend(self, tactic):
        return self.tap(f"#tactic-{tactic}").tap("Use it", "#tactics details[open]")

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True, ignore_case=True)
        return self

    def count_taps(self):
        taps, self.taps = self.taps, 0
        return taps


class Room:
    def __init__(self, browser, server, origin=None):
        self.browser, self.server, self.origin = browser, server, origin or server.url
        self.people = []

    def person(self, size=PHONE, **more):
        self.people.append(Person(self.browser, self.origin, size, **more))
        return self.people[-1]

    def set_up(self, *party, commands=(), tv=False, **table):
        """The other arguments are those of `Evening`."""
        seeder = self.server.companion("tests.browser.seed")
        pickle.dump((party, commands, table, tv), seeder.stdin)
        seeder.stdin.flush()
        self.position = json.loads(seeder.stdout.readline())
        return self

    def dice_show(self, face):
        (self.server.folder / "face").write_text(str(face))
        return self

    def tv(self, **more):
        screen = self.person(TV, **more)
        screen.page.goto(self.position["tv"])
        return screen

    def seat(self, name, size=None, **more):
        size = size or (LAPTOP if name == "master" else PHONE)
        person = self.person(size, session=self.position["sessions"][name], **more)
        person.page.goto(self.position["path"])
        return person
