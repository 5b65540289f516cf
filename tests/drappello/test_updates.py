import asyncio

import pytest

from drappello import updates

LIVE = [(b"live-regions", b"")]


class Server:
    """Each request is under way until it is told to end."""

    def __init__(self):
        self.begun, self._ends, self._queues, self._tasks = [], {}, {}, []
        self._turns = updates.TakeTurns(self._application)

    async def _application(self, scope, _receive, _send):
        self.begun.append(scope["path"])
        await self._ends[scope["path"]].wait()

    async def _settle(self):
        for _ in range(20):
            await asyncio.sleep(0)

    async def ask(self, name, headers=LIVE):
        self._ends[name], self._queues[name] = asyncio.Event(), asyncio.Queue()
        self._queues[name].put_nowait({"type": "http.request"})
        scope = {"path": name, "headers": headers}
        self._tasks.append(asyncio.create_task(self._turns(scope, self._queues[name].get, None)))
        await self._settle()

    async def tap(self, name):
        await self.ask(name, [*LIVE, (b"content-length", b"9")])

    async def end(self, name):
        self._ends[name].set()
        await self._settle()

    async def give_up(self, name):
        self._queues[name].put_nowait({"type": "http.disconnect"})
        await self._settle()


@pytest.fixture(autouse=True)
def _endless_patience(monkeypatch):
    monkeypatch.setattr(updates, "PATIENCE_SECONDS", None)


def test_updates_go_one_at_a_time_and_after_taps_and_pages():
    async def scene(server):
        await server.ask("first")
        await server.ask("second")
        await server.tap("tap")
        await server.ask("page", [])
        await server.end("first")
        assert server.begun == ["first", "tap", "page"]
        await server.end("tap")
        assert server.begun[3:] == ["second"]

    asyncio.run(scene(Server()))


def test_an_update_that_its_page_gave_up_is_never_drawn():
    async def scene(server):
        for name in ("first", "replaced", "third"):
            await server.ask(name)
        await server.give_up("replaced")
        await server.end("first")
        assert server.begun == ["first", "third"]

    asyncio.run(scene(Server()))


def test_a_tap_or_an_update_that_hangs_holds_up_no_other(monkeypatch):
    async def scene(server):
        await server.tap("tap")
        for name in ("stuck", "next"):
            await server.ask(name)
        await server.ask("page", [])
        assert {"tap", "stuck", "next"} <= set(server.begun)

    monkeypatch.setattr(updates, "PATIENCE_SECONDS", 0)
    asyncio.run(scene(Server()))
