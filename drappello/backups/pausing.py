"""Holds requests back during a restore, so that none reads one database and writes to the other."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse

# Play waits meanwhile, and a live page gives up after 15 seconds.
PATIENCE_SECONDS = 10


class Busy(Exception):
    """Another request did not end in time."""


class _Gate:
    """A laptop has one web process, so a lock between its threads is enough."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._inside = 0
        self._shut = False

    @contextmanager
    def passage(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: not self._shut)
            self._inside += 1
        try:
            yield
        finally:
            with self._changed:
                self._inside -= 1
                self._changed.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """For a request: waits for the others to end, and keeps new ones waiting. Raises Busy."""
        with self._changed:
            # It steps out first, or two that want to be alone would wait for each other.
            self._inside -= 1
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._shut)
            self._shut = True
            emptied = self._changed.wait_for(lambda: not self._inside, PATIENCE_SECONDS)
        try:
            if not emptied:
                raise Busy
            yield
        finally:
            with self._changed:
                self._inside += 1
                self._shut = False
                self._changed.notify_all()


gate = _Gate()


class WaitForRestore:
    """Middleware that holds requests during a restore. It goes before any that uses the database."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with gate.passage():
            return self.get_response(request)
