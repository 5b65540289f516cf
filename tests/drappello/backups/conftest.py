import os
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection

from accounts.models import User
from drappello.backups import schedule
from drappello.backups.folder import Occasion
from drappello.backups.making import back_up
from tests.campaign.world import build

# These need a SQLite file, which a club has not.
ON_SQLITE = ["test_access.py", "test_backups.py", "test_pages.py", "test_starting.py", "test_upkeep.py"]
collect_ignore = ON_SQLITE if os.environ.get("DRAPPELLO_TEST_ON_POSTGRES") else []


@contextmanager
def connected_to(path, blocker):
    with blocker.unblock(), pytest.MonkeyPatch.context() as patch:
        connection.close()
        patch.setitem(connection.settings_dict, "NAME", path)
        yield
        connection.close()
    ContentType.objects.clear_cache()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory, django_db_blocker):
    path = tmp_path_factory.mktemp("empty") / "empty.sqlite3"
    with connected_to(path, django_db_blocker):
        call_command("migrate", verbosity=0)
    return path


@pytest.fixture
def live(settings, tmp_path, empty_database, django_db_blocker, monkeypatch):
    """The database of a data folder of its own, which a test may commit to, replace or ruin."""
    settings.DATA_DIR, settings.LANGUAGE_CODE = tmp_path / "a data folder #1 100%", "en"
    settings.DATA_DIR.mkdir()
    (path := settings.DATA_DIR / "drappello.sqlite3").write_bytes(empty_database.read_bytes())
    monkeypatch.setattr(schedule, "status", schedule.Status())
    with connected_to(path, django_db_blocker):
        yield path


@pytest.fixture
def world(live):
    """Its master runs the server."""
    world = build(open_stage=False)
    User.objects.filter(pk=world.master.user_id).update(is_staff=True)
    return world


@pytest.fixture
def disk(monkeypatch):
    """Set its `free` to the bytes that the disk has left."""
    usage = SimpleNamespace(free=2**40)
    monkeypatch.setattr("shutil.disk_usage", lambda _path: usage)
    return usage


@pytest.fixture
def backup(world):
    return back_up(Occasion.MANUAL)
