"""Live pages' updates are answered one at a time, and after the taps.

A process draws seven pages sooner in turn than all at once, since its threads share one interpreter. An
update reads the newest revision when its turn comes, so under load the ones in between are never drawn.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext

from common.regions import HEADER

# An update waits no longer than this for taps, or for the update before it, so that a slow one stops nobody.
PATIENCE_SECONDS = 0.2

_HEADER = HEADER.lower().encode()


class TakeTurns:
    def __init__(self, application: Any) -> None:
        self.application = application
        self._turn = asyncio.Lock()
        # Django would start a thread for each, which costs a seventh of an update.
        self._thread = ThreadPoolExecutor(1)
        self._taps: set[asyncio.Task[None]] = set()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        has_body = b"content-length" in headers or b"transfer-encoding" in headers
        if _HEADER not in headers:
            await self.application(scope, receive, send)
        elif not has_body:
            await self._update(scope, receive, send)
        else:
            tap = asyncio.create_task(self.application(scope, receive, send))
            self._taps.add(tap)
            tap.add_done_callback(self._taps.discard)
            await tap

    async def _in_the_thread(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        async with ThreadSensitiveContext(executor=self._thread):
            await self.application(scope, receive, send)

    async def _update(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        request = [await receive()]
        gone = asyncio.create_task(receive())

        async def receive_again() -> Any:
            return request.pop() if request else await gone

        try:
            async with self._turn:
                if self._taps:
                    await asyncio.wait(self._taps, timeout=PATIENCE_SECONDS)
                # Its page has given it up, to send a tap.
                if gone.done():
                    return
                answer = asyncio.create_task(self._in_the_thread(scope, receive_again, send))
                await asyncio.wait([answer], timeout=PATIENCE_SECONDS)
                if not answer.done():
                    # It keeps that thread, which ends with it.
                    self._thread = ThreadPoolExecutor(1)
            await answer
        finally:
            gone.cancel()
