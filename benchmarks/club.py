"""A club's evening, and then busier ones until the server falls behind: `make bench-club`."""

import argparse
import asyncio
import json
import os
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from itertools import takewhile
from random import Random
from typing import NamedTuple

from benchmarks.figures import percentile_ms
from benchmarks.rig import Client, Site, Table, installed, usage
from benchmarks.rig.screens import FAILURES, Room, Tap
from benchmarks.rig.table import Json

MOST_P95_MS = 500
# The seconds between one table's taps, in a brisk game.
USUAL_PAUSE = 10
# Past this there is nothing more to learn from a heavier load.
HOPELESS_P95_MS = 3000


class Load(NamedTuple):
    """Each table taps once in every `pause` seconds."""

    pause: float
    seconds: float


LOADS = (Load(10, 60), Load(7, 21), Load(5, 20), Load(3.5, 21), Load(2.5, 20))


def _cpu_seconds(site: Site) -> dict[str, float]:
    parts = {"web": site.web, "database": site.postgres, "redis": site.redis, "worker": site.worker}
    used = {name: usage.cpu_seconds(process.pid) for name, process in parts.items() if process}
    used["load_generator"] = time.process_time()
    return used | {"whole_machine": usage.machine_cpu_seconds()}


async def _keep_tapping(room: Room, load: Load, taps: list[Tap], failures: list[Exception]) -> None:
    """At any moment of each pause, so that tables meet by chance as real ones do."""
    began = time.monotonic()
    for turn in range(round(load.seconds / load.pause)):
        await asyncio.sleep(began + (turn + room.random.random()) * load.pause - time.monotonic())
        if time.monotonic() > began + load.seconds + load.pause:
            return
        try:
            if tap := await room.tap():
                taps.append(tap)
        except FAILURES as failure:
            failures.append(failure)


async def _hold(site: Site, rooms: Sequence[Room], load: Load) -> Json:
    taps: list[Tap] = []
    failures: list[Exception] = []
    before, began = _cpu_seconds(site), time.monotonic()
    await asyncio.gather(*(_keep_tapping(room, load, taps, failures) for room in rooms))
    seconds, after = time.monotonic() - began, _cpu_seconds(site)
    for screen in (screen for room in rooms for screen in room.screens):
        failures += screen.failures
        screen.failures.clear()
    if not taps:
        raise RuntimeError(f"No tap went through: {failures[:1]}")
    return {
        "pause_s": load.pause,
        "taps": len(taps),
        "taps_per_second": round(len(taps) / seconds, 1),
        "errors": len(failures),
        "kinds_of_error": dict(Counter(type(failure).__name__ for failure in failures)),
        "answer_p95_ms": percentile_ms([tap.answered for tap in taps], 95),
        "screens_median_ms": percentile_ms([tap.shown for tap in taps], 50),
        "screens_p95_ms": percentile_ms([tap.shown for tap in taps], 95),
        "cores_busy": {name: round((after[name] - before[name]) / seconds, 2) for name in after},
    }


async def _climb(site: Site, rooms: Sequence[Room], loads: Sequence[Load]) -> list[Json]:
    steps = []
    async with AsyncExitStack() as stack:
        for room in rooms:
            await stack.enter_async_context(room.open())
        for load in loads:
            steps.append(step := await _hold(site, rooms, load))
            sys.stderr.write(json.dumps(step) + "\n")
            if step["errors"] or step["screens_p95_ms"] > HOPELESS_P95_MS:
                break
    return steps


def _seat(master: Client, number: int) -> Room:
    table = Table(master.another_device(), Random(number))
    table.start_stage()
    for device in table.clients:
        device.http.close()
    return Room(table)


def measure(tables: int, processes: int, loads: Sequence[Load], first_port: int | None = None) -> Json:
    env = {"DRAPPELLO_LANGUAGE": "it"}
    with installed("club", web_processes=processes, first_port=first_port, env=env) as site:
        master = Client.first_account(site.url, site.setup_path())
        with ThreadPoolExecutor(processes + 1) as pool:
            rooms = list(pool.map(_seat, [master] * tables, range(tables)))
        steps = asyncio.run(_climb(site, rooms, loads))
    behind = (step for step in steps if step["errors"] or step["screens_p95_ms"] > MOST_P95_MS)
    kept_up = takewhile(lambda step: not step["errors"] and step["screens_p95_ms"] <= MOST_P95_MS, steps)
    return {
        "tables_served": max((round(tables * USUAL_PAUSE / step["pause_s"]) for step in kept_up), default=0),
        "tables": tables,
        "clients": sum(len(room.screens) for room in rooms),
        "cores": os.cpu_count(),
        "web_processes": processes,
        "errors": steps[0]["errors"],
        "p95_ms": steps[0]["screens_p95_ms"],
        "falls_behind_at_pause_s": next((step["pause_s"] for step in behind), None),
        "steps": steps,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--workers", type=int, default=2, help="web processes (default: 2)")
    parser.add_argument("--port", type=int, help="the first of three ports to use (default: any free ones)")
    options = parser.parse_args()
    sys.stdout.write(json.dumps(measure(options.tables, options.workers, LOADS, options.port)) + "\n")


if __name__ == "__main__":
    main()
