"""Keeps a laptop and its screen awake while a battle is being played on it."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from battles.models import Battle, Entry, Pause
from drappello.backups.pausing import gate

SECONDS_BETWEEN_LOOKS = 30
# A battle that was left for another evening must not keep the laptop up all week.
FORSAKEN_AFTER = timedelta(hours=3)


def a_battle_is_on() -> bool:
    of_it = {"battle": OuterRef("pk")}
    latest = Entry.objects.filter(number=OuterRef("revision"), **of_it)
    stirred = latest.filter(created_at__gt=timezone.now() - FORSAKEN_AFTER)
    return Battle.objects.filter(
        Exists(stirred), ~Exists(Pause.objects.filter(**of_it)), closed=False
    ).exists()


class Vigil:
    """Only one thread may use it: Windows ties the request to the thread that made it."""

    def __init__(self) -> None:
        self._held: ExitStack | None = None

    def keep(self, *, awake: bool) -> None:
        if awake and not self._held:
            from wakepy import keep

            self._held = ExitStack()
            # The TV is often the laptop's second screen. A computer with no desktop has no sleep to put off.
            self._held.enter_context(keep.presenting(on_fail="pass"))
        elif self._held and not awake:
            self._held.close()
            self._held = None


def _watch(stopped: threading.Event) -> None:
    vigil = Vigil()
    while not stopped.wait(SECONDS_BETWEEN_LOOKS):
        with suppress(DatabaseError), gate.passage():
            try:
                awake = a_battle_is_on()
            finally:
                connection.close()
            vigil.keep(awake=awake)
    vigil.keep(awake=False)


@contextmanager
def during_battles() -> Iterator[None]:
    stopped = threading.Event()
    watcher = threading.Thread(target=_watch, args=[stopped], name="awake", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopped.set()
        watcher.join(timeout=2)
