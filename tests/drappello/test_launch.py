import os
import re
import socket
import subprocess
from contextlib import ExitStack

import httpx
import pytest
from filelock import FileLock

from tests.support.waiting import eventually

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The browser is a shell script")


class Shortcut:
    """Starts `drappello launch`, with a browser that only notes what it is given."""

    def __init__(self, server, stack):
        self.server, self.stack = server, stack
        self.notes = server.folder / "opened"
        self.notes.touch()
        browser = server.folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self.notes}"\n')
        browser.chmod(0o755)
        server.env["BROWSER"] = str(browser)

    def click(self, *options, stdin=subprocess.DEVNULL):
        server = self.server
        process = subprocess.Popen(
            [*server.program, "launch", "--host", "127.0.0.1", "--port", str(server.port), *options],
            env=server.env,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process

    def opened(self, count):
        eventually(lambda: len(self.notes.read_text().split()) == count)
        return self.notes.read_text().split()


@pytest.fixture
def shortcut(make_server):
    with ExitStack() as stack:
        yield Shortcut(make_server(), stack)


def test_two_clicks_at_once_start_one_server_and_both_open_it(shortcut):
    both = [shortcut.click(), shortcut.click()]
    first, second = shortcut.opened(2)
    assert first == second
    assert 'name="password"' in httpx.get(first, trust_env=False).text
    eventually(lambda: {process.poll() for process in both} == {None, 0})


def test_it_takes_the_next_port_when_another_program_has_its_own(shortcut):
    with socket.create_server(("127.0.0.1", shortcut.server.port)):
        shortcut.click()
        [url] = shortcut.opened(1)
    assert 0 < int(re.search(r":(\d+)", url)[1]) - shortcut.server.port < 10
    assert httpx.get(url, trust_env=False, timeout=30).status_code == 200


def test_it_starts_once_a_copy_that_is_stopping_has_gone(shortcut):
    data = shortcut.server.data
    data.mkdir()
    (data / "last-url").write_text(shortcut.server.url)
    with FileLock(data / "serve.lock"):
        process = shortcut.click("--language", "en")
        assert "is starting" in process.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(timeout=2)
    shortcut.opened(1)
    process.terminate()
    assert process.stdout.read().endswith("To stop Drappello, close this window.\n")


@pytest.mark.parametrize("broken", ["drappello.sqlite3", "secret-key"])
def test_its_window_stays_open_on_a_failure_until_enter(shortcut, broken):
    shortcut.server.data.mkdir()
    (shortcut.server.data / broken).write_text("à" * 500)
    keyboard, terminal = os.openpty()
    process = shortcut.click(stdin=terminal)
    printed = ""
    while "Premi Invio" not in printed:
        line = process.stdout.readline()
        assert line, printed
        printed += line
    assert broken in printed
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(timeout=1)
    os.write(keyboard, b"\n")
    assert process.wait(timeout=60) == 1
    os.close(keyboard)
    os.close(terminal)
