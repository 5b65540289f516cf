"""People with browsers, round a real server."""

import json
import pickle
import subprocess
import sys

from playwright.sync_api import expect

from tests.support.server import ROOT

LAPTOP, PHONE, TV = (1280, 800), (390, 844), (1920, 1080)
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
        """A button, link or fold by its text, or anything by a selector that starts with #."""
        if name.startswith("#"):
            return self.page.locator(name).first
        scope = self.page.locator(within)
        found = scope.get_by_role("button", name=name).or_(scope.get_by_role("link", name=name))
        return found.or_(scope.locator("summary", has_text=name)).first

    def tap(self, name, within="body"):
        self.find(name, within).click()
        self.taps += 1
        expect(self.page.locator(".sending")).to_have_count(0)
        return self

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

    def set_up(self, *party, commands=(), **table):
        """The arguments are those of `Evening`."""
        seeded = subprocess.run(
            [sys.executable, "-m", "tests.browser.seed"],
            input=pickle.dumps((party, commands, table)),
            env=self.server.env | {"DJANGO_SETTINGS_MODULE": "drappello.settings"},
            cwd=ROOT,
            stdout=subprocess.PIPE,
            check=True,
        )
        self.position = json.loads(seeded.stdout)
        return self

    def seat(self, name, **more):
        person = self.person(
            LAPTOP if name == "master" else PHONE, session=self.position["sessions"][name], **more
        )
        person.page.goto(self.position["path"])
        return person
