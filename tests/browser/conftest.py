import shutil

import pytest

from tests.browser.room import Room
from tests.support.server import Server


def _watched(room):
    printed = len(room.server.output)
    yield room
    assert [fault for person in room.people for fault in person.faults] == []
    assert "Traceback" not in room.server.output[printed:]


@pytest.fixture(scope="session")
def _standing_server(tmp_path_factory, migrated_data):
    server = Server(tmp_path_factory.mktemp("standing"))
    shutil.copytree(migrated_data, server.data)
    yield server.start()
    server.close()


@pytest.fixture
def room(browser, _standing_server):
    """For a test that sets up its own position. They share one server, whose dice all show 3."""
    yield from _watched(Room(browser, _standing_server).dice_show(3))


@pytest.fixture
def new_room(browser, server):
    """For a test that needs a server of its own: to sign up on it, kill it or restore it."""
    yield from _watched(Room(browser, server))
