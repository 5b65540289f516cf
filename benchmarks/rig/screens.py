"""Battle pages kept open, as live.js keeps them: each hears a WebSocket, and fetches what has changed."""

import asyncio
import html
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random
from typing import NamedTuple

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin

from benchmarks.rig.client import TIMEOUT_SECONDS, Client, Unexpected
from benchmarks.rig.table import Table

# A browser sends again when the server has just closed an idle connection, which it does after 5 s.
KEEP_ALIVE = httpx.Limits(keepalive_expiry=3)
FAILURES = (httpx.TransportError, ConnectionClosed, Unexpected, TimeoutError)
# The first of these that the page has a button for.
PREFERRED = ("roll", "answer", "choose", "attack", "end_turn")


class Tap(NamedTuple):
    """Seconds until the one who tapped had the new page, and until everybody had."""

    answered: float
    shown: float


_REGION = re.compile(r'<\w+ data-region="([^"]*)" data-hash="([^"]*)"')
_STUB = re.compile(r'<template data-region="([^"]*)"></template>')


class Regions:
    """What a page holds. As in live.js, an answer has those that changed, each before those within it."""

    def __init__(self) -> None:
        self._held: dict[str, tuple[str, str]] = {}

    def take(self, answer: str) -> None:
        _head, *parts = _REGION.split(answer)
        self._held |= {name: (hash_, text) for name, hash_, text in zip(*[iter(parts)] * 3, strict=True)}
        self._held = {name: self._held[name] for name in self._within("screen")}

    def _within(self, name: str) -> Iterator[str]:
        yield name
        for child in _STUB.findall(self._held[name][1]):
            yield from self._within(child)

    @property
    def text(self) -> str:
        return "".join(text for _hash, text in self._held.values())

    @property
    def header(self) -> dict[str, str]:
        # With a hash that is no region's, even the first answer is a list of regions.
        return {"Live-Regions": " ".join(hash_ for hash_, _text in self._held.values()) or "none"}


class Screen:
    def __init__(self, device: Client, battle: int) -> None:
        self.path, self.feed = f"/battles/{battle}/", f"/live/battle/{battle}/"
        self.http = httpx.AsyncClient(
            base_url=device.url,
            cookies=httpx.Cookies(device.http.cookies),
            timeout=TIMEOUT_SECONDS,
            limits=KEEP_ALIVE,
            trust_env=False,
            verify=False,
        )
        self.regions, self.revision, self.received = Regions(), 0, 0
        self.http.headers.update(self.regions.header)
        self.failures: list[Exception] = []
        # Also the page's queue: one request at a time.
        self._turn = asyncio.Condition()

    def _show(self, response: httpx.Response) -> None:
        if response.status_code != 200:
            raise Unexpected(response)
        self.regions.take(response.text)
        self.received = response.num_bytes_downloaded
        self.revision = int(re.findall(r'data-revision="(\d+)"', response.text)[0])
        self.http.headers.update(self.regions.header)
        self._turn.notify_all()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        origin = str(self.http.base_url).removesuffix("/")
        cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())}
        url = origin.replace("http", "ws", 1) + self.feed
        async with (
            self.http,
            connect(url, origin=Origin(origin), additional_headers=cookie, proxy=None) as socket,
        ):
            await self._hear(await socket.recv())
            following = asyncio.create_task(self._follow(socket))
            try:
                yield
            finally:
                following.cancel()

    async def _hear(self, revision: str | bytes) -> None:
        async with self._turn:
            if int(revision) > self.revision:
                self._show(await self.http.get(self.path))

    async def _follow(self, socket: ClientConnection) -> None:
        while True:
            try:
                await self._hear(await socket.recv())
            except FAILURES as failure:
                self.failures.append(failure)
                if isinstance(failure, ConnectionClosed):
                    return

    async def holds(self, revision: int) -> None:
        async with self._turn:
            await self._turn.wait_for(lambda: self.revision >= revision)

    def buttons(self, command: str) -> list[str]:
        """The values of those that begin with this command."""
        values = re.findall(r"""<button [^>]*name="c" value=(["'])(.*?)\1""", self.regions.text)
        return [text for _quote, v in values if (text := html.unescape(v)).startswith(f'[{{"do":"{command}"')]

    async def tap(self, value: str) -> None:
        async with self._turn:
            token = self.http.cookies["drappello_csrf"]
            form = {"c": value, "revision": self.revision, "csrfmiddlewaretoken": token}
            self._show(await self.http.post(self.path, data=form))


class Room:
    """A table's dashboard and phones. Those who tap know only what their page shows."""

    def __init__(self, table: Table) -> None:
        self.random: Random = table.random
        self.screens = [Screen(device, table.battle) for device in table.clients]

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            for screen in self.screens:
                await stack.enter_async_context(screen.open())
            yield

    def _choose(self) -> tuple[Screen, str] | None:
        master, *phones = self.screens
        for command in PREFERRED:
            if values := master.buttons(command):
                value = self.random.choice(values)
                return next((phone for phone in phones if value in phone.buttons(command)), master), value
        return None

    async def tap(self) -> Tap | None:
        """From a phone that has the button, or else from the dashboard. None once the battle is over."""
        if not (choice := self._choose()):
            return None
        screen, value = choice
        began = time.perf_counter()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await screen.tap(value)
            answered = time.perf_counter() - began
            for other in self.screens:
                await other.holds(screen.revision)
        return Tap(answered, time.perf_counter() - began)
