"""Times a table's taps, and watches the server's memory, while something else is being done."""

import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from threading import Event

from benchmarks.ratios import Duel
from benchmarks.rig.table import Json

PAUSE_SECONDS = 0.05


def _family(pid: int) -> Iterator[Path]:
    with suppress(FileNotFoundError, ProcessLookupError):
        yield (process := Path(f"/proc/{pid}"))
        for task in (process / "task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                for child in (task / "children").read_text().split():
                    yield from _family(int(child))


def _peaks_kb(pid: int) -> Iterator[int]:
    for process in _family(pid):
        with suppress(FileNotFoundError, ProcessLookupError):
            yield from map(int, re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text()))


def _forget_peaks(pid: int) -> None:
    for process in _family(pid):
        with suppress(FileNotFoundError, ProcessLookupError):
            (process / "clear_refs").write_text("5")


class Watch:
    """`server` is the id of the web process."""

    def __init__(self, server: int, duel: Duel) -> None:
        self.server, self.duel = server, duel
        self._switches = cycle((True, False))

    def _slowest_tap(self, done: Event) -> float:
        slowest = 0.0
        while True:
            toggle = {"do": "mark", "unit": self.duel.unit, "rule": "elevated", "on": next(self._switches)}
            began = time.perf_counter()
            self.duel.by_page(self.duel.player, toggle)
            slowest = max(slowest, time.perf_counter() - began)
            if done.wait(PAUSE_SECONDS):
                return slowest

    def _peak_kb(self, done: Event) -> int:
        peak = 0
        while not done.wait(PAUSE_SECONDS):
            peak = max(peak, *_peaks_kb(self.server))
        return max(peak, *_peaks_kb(self.server))

    def during(self, work: Callable[[], object]) -> Json:
        _forget_peaks(self.server)
        done, began = Event(), time.perf_counter()
        with ThreadPoolExecutor() as pool:
            tap, peak = pool.submit(self._slowest_tap, done), pool.submit(self._peak_kb, done)
            try:
                work()
            finally:
                done.set()
            seconds = time.perf_counter() - began
        return {
            "seconds": round(seconds, 1),
            "slowest_tap_ms": round(tap.result() * 1000),
            "largest_process_mb": round(peak.result() * 1024 / 1e6),
        }
