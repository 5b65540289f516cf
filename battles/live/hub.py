"""One loop in each process polls the revisions that its sockets follow, whoever wrote them."""

import asyncio
import logging
import time
from contextlib import suppress

from channels.db import database_sync_to_async
from django.db import DatabaseError

from battles.live import nudges
from battles.live.listeners import Listener, read

POLL_SECONDS = 0.25
PATROL_SECONDS = 1

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self._listeners: set[Listener] = set()
        self._task: asyncio.Task[None] | None = None
        self._woken = asyncio.Event()

    def join(self, listener: Listener) -> None:
        self._listeners.add(listener)
        nudges.listen(self.wake)
        if self._task is None or self._task.done():
            self._woken = asyncio.Event()
            self._task = asyncio.create_task(self._run())

    def leave(self, listener: Listener) -> None:
        self._listeners.discard(listener)

    def wake(self) -> None:
        """Has the hub poll at once. It is safe to call from any thread."""
        if self._task and not self._task.done():
            self._task.get_loop().call_soon_threadsafe(self._woken.set)

    async def _run(self) -> None:
        patrolled_at = time.monotonic()
        while self._listeners:
            self._woken.clear()
            if patrol := time.monotonic() - patrolled_at >= PATROL_SECONDS:
                patrolled_at = time.monotonic()
            try:
                revisions = await database_sync_to_async(read, thread_sensitive=False)(
                    list(self._listeners), patrol=patrol
                )
            except DatabaseError:
                logger.exception("Could not read the revisions of live pages")
            else:
                told = (one.hear(new) for one, new in revisions.items() if patrol or new != one.revision)
                # One socket that has just closed must not keep the others from hearing.
                await asyncio.gather(*told, return_exceptions=True)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), POLL_SECONDS)


hub = Hub()
