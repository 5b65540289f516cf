import pytest

from tests.browser.room import Room


@pytest.fixture
def room(browser, server):
    room = Room(browser, server)
    yield room
    assert [fault for person in room.people for fault in person.faults] == []
    assert "Traceback" not in server.output
