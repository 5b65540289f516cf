import asyncio
import gc
import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest
from django.db import connection
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from battles import dice
from common import regions
from tests.support.chromium import launch
from tests.support.club import fresh_services
from tests.support.jobs import run_pending
from tests.support.server import Server

SLOW_FIXTURES = {"browser", "make_server", "upgraded"}
# The other slow tests sweep content through code that quick tests already run on PostgreSQL.
SLOW_ON_POSTGRES = ("tests/jobs/", "tests/campaign/archive/", "tests/campaign/test_once.py")

hypothesis_settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure():
    seeded = Path(__file__).parent / "support" / "seeded"
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(seeded), os.environ.get("PYTHONPATH")]))


def pytest_collection_finish():
    """The collector need not go through Django and the tests themselves again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if SLOW_FIXTURES & set(item.fixturenames) or item.get_closest_marker("club"):
            item.add_marker("slow")
    if os.environ.get("DRAPPELLO_TEST_ON_POSTGRES"):
        config.hook.pytest_deselected(items=[item for item in items if not runs_on_postgres(item)])
        items[:] = filter(runs_on_postgres, items)


def runs_on_postgres(item):
    if item.get_closest_marker("slow") and not item.nodeid.startswith(SLOW_ON_POSTGRES):
        return False
    return bool(item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_skips_in_ci((yield))


def fail_skips_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skips. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Point the child of `jobs.services.worker()` at the test database."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_SETTINGS_MODULE", "tests.support.worker_settings")
        patch.setenv("DRAPPELLO_TEST_DATABASE_NAME", str(connection.settings_dict["NAME"]))
        yield


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _no_regions_drawn():
    regions.drawn.clear()


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr(dice, "chance", Random(0))


@pytest.fixture
def script_dice(monkeypatch):
    """Has the product's own dice give these faces next, and fail on any further throw."""

    def script(*faces):
        left = list(faces)
        monkeypatch.setattr(dice.chance, "randint", lambda _lowest, _sides: left.pop(0))

    return script


@pytest.fixture(autouse=True)
def _quick_tests_start_no_process(request, monkeypatch):
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr(subprocess.Popen, "__init__", _refuse_a_process)


def _refuse_a_process(_self, command, *_args, **_options):
    pytest.fail(f"A test that starts a process is marked `slow`. This one starts {command}.")


@pytest.fixture
def run_jobs(db):
    return run_pending


@pytest.fixture
def make_server(tmp_path_factory):
    """Make a Server that has not started, with its own data and any further environment variables."""
    with ExitStack() as stack:

        def make(*, club=False, **env):
            services = stack.enter_context(fresh_services()) if club else {}
            server = Server(tmp_path_factory.mktemp("server"), **services | env)
            stack.callback(server.close)
            return server

        yield make


@pytest.fixture(
    params=[pytest.param(False, id="laptop"), pytest.param(True, id="club", marks=pytest.mark.club)]
)
def club(request):
    return request.param


@pytest.fixture(scope="session")
def migrated_data(tmp_path_factory):
    """A data folder whose empty database is migrated, which spares each server some seconds."""
    laptop = Server(tmp_path_factory.mktemp("migrated"))
    laptop.command("migrate")
    return laptop.data


@pytest.fixture
def server(make_server, migrated_data):
    server = make_server()
    shutil.copytree(migrated_data, server.data)
    return server.start()


@pytest.fixture
def any_server(request, make_server, club):
    return make_server(club=True).start() if club else request.getfixturevalue("server")


@pytest.fixture(scope="session")
def _chromium():
    """The browser, and the event loop that Playwright leaves running in this thread."""
    if shutil.which("chromium") is None:
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser, loop = launch(playwright), asyncio.get_running_loop()
        yield browser, loop
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def browser(_chromium):
    """One Chromium for all tests. Its loop is hidden between them: Django refuses to query beside one."""
    browser, loop = _chromium
    asyncio._set_running_loop(loop)
    yield browser
    for context in browser.contexts:
        context.close()
    asyncio._set_running_loop(None)
