import pytest
from django.conf import global_settings, settings
from django.core.management import call_command

from tests.released import files
from tests.support.server import Server


@pytest.fixture(scope="session", params=files.folders_with(files.DATABASE))
def upgraded(request, tmp_path_factory):
    """A laptop that has just been given this release. It has the old database, migrated."""
    laptop = Server(tmp_path_factory.mktemp("released"))
    files.unpack_database(request.param, laptop.data)
    laptop.command("migrate")
    laptop.command("dumpdata", *settings.PROJECT_APPS, "--all", "--output", "rows.json")
    return laptop


@pytest.fixture
def released_rows(upgraded, db, settings):
    """Its rows, in the database that the tests run on."""
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    call_command("loaddata", upgraded.folder / "rows.json", verbosity=0)
