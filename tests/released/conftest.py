import shutil

import pytest
from django.conf import global_settings, settings
from django.core.management import call_command

from tests.released import files, sessions
from tests.support.server import Server


@pytest.fixture(scope="session", params=files.folders_with(files.DATABASE))
def released(request):
    return request.param


@pytest.fixture(scope="session")
def upgraded(released, tmp_path_factory):
    """A laptop that has just been given this release. It has the old database, migrated."""
    laptop = Server(tmp_path_factory.mktemp("released"))
    database = files.unpack_database(released, laptop.data)
    sessions.lay_out(files.read_json(released, files.SESSIONS), database)
    shutil.copy(database, laptop.folder / "before.sqlite3")
    laptop.command("migrate")
    laptop.command("dumpdata", *settings.PROJECT_APPS, "sessions", "--all", "--output", "rows.json")
    return laptop


@pytest.fixture
def released_rows(upgraded, db, settings):
    """Its rows, in the database that the tests run on."""
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    settings.SECRET_KEY = (upgraded.data / "secret-key").read_text()
    call_command("loaddata", upgraded.folder / "rows.json", verbosity=0)
