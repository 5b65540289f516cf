"""The installer in dist/, and what it installs, under Wine."""

import json
import re
import shutil
from contextlib import contextmanager
from io import BytesIO
from random import Random

import pytest
from pypdf import PdfReader

from benchmarks.rig.client import Client
from benchmarks.rig.table import Table
from tests.drappello.backups.files import ask
from tests.installing.wine import Wine
from tests.support.server import ROOT, free_port
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Drappello"
ITALIAN, ENGLISH = 1040, 1033
CTRL_C, CTRL_CLOSE = 0, 2
# Wine has no window to close. This calls the routine for a console's event in a thread, as Windows does.
WITH_AN_EVENT = """
import ctypes, pathlib, threading, time
from drappello.cli import main
def send():
    while not (file := pathlib.Path("event")).exists():
        time.sleep(0.1)
    ctypes.WinDLL("kernelbase").CtrlRoutine(int(file.read_text()))
threading.Thread(target=send, daemon=True).start()
main()
"""


@pytest.fixture(scope="module")
def installer():
    [file] = ROOT.glob("dist/Drappello-*-setup.exe")
    return file


class Laptop(Wine):
    def __init__(self, folder):
        super().__init__(folder)
        self.program = self.home / "AppData/Local/Programs/Drappello"
        self.python = self.program / "drappello-python/python.exe"
        self.data = self.home / "AppData/Local/drappello"
        self.icon = self.home / "Desktop/Drappello.lnk"
        self.menu = self.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Drappello"

    def install(self, installer, language):
        # A silent installer asks nothing, and takes the language that was last chosen.
        self.run("reg", "add", UNINSTALL_KEY, "/v", "InstallerLanguage", "/d", language, "/f")
        self.run(installer, "/S")

    def drappello(self, *arguments):
        return self.run("cmd", "/c", "call", self.path(self.program / "drappello.cmd"), *arguments)

    def double_click(self, program=None):
        command = [*(program or self.shortcut(self.icon)), "--host", "127.0.0.1", "--port", free_port()]
        return self.start(*command)

    @contextmanager
    def serving(self, program=None):
        """Gives the process, and the master at the page that it opened."""
        before = len(self.opened)
        process = self.double_click(program)
        try:
            eventually(lambda: self.opened[before:] or process.poll() is not None, timeout=180)
            assert process.poll() is None, process.printed
            url, path = re.fullmatch(r"(http://127\.0\.0\.1:\d+)(/.*)", self.opened[before]).groups()
            yield process, Client.first_account(url, path)
            assert "Traceback" not in process.printed
        finally:
            process.kill()
            process.wait()
            self.shut_down()

    def campaigns(self, database=None):
        rows = ask(database or self.data / "drappello.sqlite3", "SELECT name FROM campaign_campaign")
        return [name for (name,) in rows]


@pytest.fixture(scope="module")
def booted(tmp_path_factory):
    laptop = Laptop(tmp_path_factory.mktemp("wine"))
    try:
        laptop.boot()
        # Another Python's, which must not be heeded.
        laptop.env |= {"PYTHONHOME": r"C:\Python27", "PYTHONPATH": r"C:\Python27\Lib"}
        yield laptop
    finally:
        laptop.shut_down()
        shutil.rmtree(laptop.folder / "prefix")


@pytest.fixture
def laptop(booted, installer, migrated_data):
    """With Drappello installed in Italian, and an empty database."""
    if not booted.python.exists():
        booted.install(installer, ITALIAN)
    shutil.rmtree(booted.data, ignore_errors=True)
    shutil.copytree(migrated_data, booted.data)
    return booted


def test_the_installer_is_small_and_asks_for_no_administrator(installer):
    assert installer.stat().st_size < 120_000_000
    assert re.findall(rb'requestedExecutionLevel level="(\w+)"', installer.read_bytes()) == [b"asInvoker"]


def test_an_evening_from_the_first_double_click(laptop):
    shutil.rmtree(laptop.data)
    with laptop.serving() as (process, master):
        assert process.printed.rstrip().endswith("Per fermare Drappello, chiudi questa finestra.")
        assert laptop.path(laptop.data) in process.printed

        second = laptop.double_click()
        assert second.finish() == 0, second.printed
        eventually(lambda: laptop.opened[-1] == f"{master.url}/")

        table = Table(master, Random(1), players=2)
        table.play_stage(rounds=1)
        assert master.read(table.home)["next_stage"] == 2
        eventually(lambda: list(laptop.data.glob("backups/*_stage.sqlite3")))

        mission = master.read(table.home + "missions/")["results"][0]["mission"]
        forecast = f"/{table.home}forecasts/{mission}/"
        master.submit(forecast, games=10, seed=1)
        eventually(lambda: f"{forecast}game/" in master.page(forecast), timeout=180)

        pdf = master.send("GET", f"/api/v1/{table.home}export/pdf/", timeout=120).content
        assert master.read(table.home)["name"].lower() in words_of(pdf).lower()

        master.submit("/backups/new/")
        [backup] = laptop.data.glob("backups/*_manual.sqlite3")
        master.write("campaigns/", name="Dopo il backup")
        restore = f"/backups/{backup.name}/restore/"
        assert "Dopo il backup" in master.page(restore)
        master.http.timeout = 120
        master.submit(restore, mark="")
        assert [one["id"] for one in master.read("campaigns/")["results"]] == [table.campaign]


def words_of(pdf):
    return " ".join(word for page in PdfReader(BytesIO(pdf)).pages for word in page.extract_text().split())


def test_the_commands_forecast_back_up_and_restore(laptop):
    database = laptop.data / "drappello.sqlite3"
    assert json.loads(laptop.drappello("forecast", "--games", "6", "--json"))["games"] == 6
    backup = laptop.drappello("backup").strip()
    ask(database, "INSERT INTO accounts_setuplink (id, token) VALUES (1, 'since the backup')")
    laptop.drappello("restore", backup, "--yes")
    assert ask(database, "SELECT token FROM accounts_setuplink") == []


@pytest.mark.parametrize("event", [CTRL_CLOSE, CTRL_C], ids=["closing the window", "Ctrl+C"])
def test_stopping_ends_with_a_backup(laptop, event):
    def backups():
        return sorted(laptop.data.glob("backups/*_automatic.sqlite3"))

    (laptop.folder / "event").unlink(missing_ok=True)
    with laptop.serving([laptop.python, "-c", WITH_AN_EVENT, "launch"]) as (process, master):
        eventually(backups)
        master.write("campaigns/", name="L’ultima")
        (laptop.folder / "written").write_text(str(event))
        (laptop.folder / "written").replace(laptop.folder / "event")
        assert process.finish(timeout=25) == 0, process.printed
    assert laptop.campaigns(backups()[-1]) == ["L’ultima"]


def test_an_upgrade_and_a_removal_wait_for_it_to_stop_and_leave_the_data(laptop, installer):
    stale = laptop.python.parent / "Lib/site-packages/drappello/of_an_older_version.py"
    stale.touch()
    with laptop.serving() as (_process, master):
        master.write("campaigns/", name="Da tenere")
        laptop.run(installer, "/S", status=2)
        assert stale.exists()
        assert master.read("campaigns/")["count"] == 1
    assert {file.stem for file in laptop.menu.iterdir()} == {"Drappello", "Comandi di Drappello"}

    laptop.install(installer, ENGLISH)
    assert not stale.exists()
    assert {file.stem for file in laptop.menu.iterdir()} == {"Drappello", "Drappello commands"}
    assert laptop.shortcut(laptop.icon)[-2:] == ["--language", "en"]
    assert "Da tenere" in laptop.drappello("shell", "-v", "0", "-c", "print(Campaign.objects.get())")

    laptop.run(laptop.program / "uninstall.exe", "/S")
    eventually(lambda: not laptop.program.exists())
    assert (laptop.icon.exists(), laptop.menu.exists()) == (False, False)
    laptop.run("reg", "query", UNINSTALL_KEY, status=1)
    assert laptop.campaigns() == ["Da tenere"]
