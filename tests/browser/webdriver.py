"""People with Firefox, WebKit or Chromium. Playwright drives only its own builds of the first two."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.conf import settings
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.room import PATIENCE_MS
from tests.support.chromium import FLAGS

HOST = "laptop.test"
FIND = (Path(__file__).parent / "find.js").read_text("utf-8")
# Each driver leads a group of processes, so that a whole browser can be put to sleep.
OWN_GROUP = {"start_new_session": True}


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name} on PATH")


def _confirming(options):
    options.unhandled_prompt_behavior = "accept"
    return options


@contextmanager
def chromium(_folder):
    options = _confirming(webdriver.ChromeOptions())
    options.binary_location = program("chromium")
    for flag in (*FLAGS, "--headless", *["--no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(flag)
    service = webdriver.ChromeService(program("chromedriver"), popen_kw=dict(OWN_GROUP))
    with webdriver.Chrome(options, service) as driver:
        yield driver


@contextmanager
def firefox(_folder):
    options = _confirming(webdriver.FirefoxOptions())
    options.binary_location = program("firefox")
    options.add_argument("-headless")
    # One made-up name leads to loopback, and nothing leads anywhere else.
    options.set_preference("network.dns.localDomains", HOST)
    options.set_preference("network.dns.disabled", value=True)
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(program("geckodriver"), popen_kw=dict(OWN_GROUP))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def _display():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, and no setting for names: nss_wrapper gives it a hosts file."""
    driver_path, hosts = program("WebKitWebDriver"), folder / "hosts"
    hosts.write_text(f"127.0.0.1 {HOST} localhost\n")
    with _display() as display:
        env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        env |= {"DISPLAY": display, "HOME": str(folder)}
        env |= {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_HOSTS": str(hosts)}
        service = webdriver.WebKitGTKService(driver_path, env=env, popen_kw=dict(OWN_GROUP))
        with webdriver.WebKitGTK(_confirming(webdriver.WebKitGTKOptions()), service) as driver:
            yield driver


class Person:
    def __init__(self, driver, origin, size):
        self.driver, self.origin = driver, origin
        driver.command_executor.client_config.timeout = 2 * PATIENCE_MS / 1000
        driver.set_window_size(*size)
        self.open("/join/").driver.add_cookie({"name": settings.LANGUAGE_COOKIE_NAME, "value": "en"})

    def wait(self, condition, what):
        """An element may be covered, or replaced by an update, at the moment that it is wanted."""
        waiting = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.1, [WebDriverException])
        return waiting.until(lambda _driver: condition(), f"Waited for {what}")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def open(self, path):
        # WebKit's driver sometimes refuses the first address, while its browser is still starting.
        self.wait(lambda: self.driver.get(self.origin + path) is None, path)
        return self

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, name, within="body"):
        """A usable button, link or fold by its text, or anything by a selector that starts with # or [."""
        return self.wait(lambda: self.run(FIND, name, within), name)

    def tap(self, name, within="body"):
        self.wait(lambda: (found := self.run(FIND, name, within)) and found.click() is None, name)
        self.wait(lambda: not self.all(".sending"), "the answer")
        return self

    def type(self, selector, text):
        field = self.find(selector)
        field.clear()
        field.send_keys(text)
        return self

    def sees(self, text, within="body"):
        script = "return document.querySelector(arguments[0])?.innerText.split(/\\s+/).join(' ') ?? ''"
        self.wait(lambda: text.lower() in self.run(script, within).lower(), text)
        return self

    def fits(self):
        return self.run("return document.documentElement.scrollWidth <= innerWidth")

    @contextmanager
    def asleep(self):
        group = self.driver.service.process.pid
        os.killpg(group, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(group, signal.SIGCONT)
