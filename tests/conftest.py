import os
import shutil
from contextlib import ExitStack

import pytest
from django.db import connection
from django.utils import translation

from tests.support.chromium import launch
from tests.support.club import fresh_services
from tests.support.jobs import run_pending
from tests.support.server import Server


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    if os.environ.get("DRAPPELLO_TEST_ON_POSTGRES"):
        config.hook.pytest_deselected(items=[item for item in items if not uses_database(item)])
        items[:] = filter(uses_database, items)


def uses_database(item):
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


@pytest.fixture
def server(make_server):
    return make_server().start()


@pytest.fixture
def any_server(make_server, club):
    return make_server(club=club).start()


@pytest.fixture
def browser():
    """Chromium, for one test only: while Playwright's event loop runs, Django refuses to query."""
    if shutil.which("chromium") is None:
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()
