"""One stage played from the pages with every screen open, and what it leaves behind."""

import asyncio
import re
import time
from urllib.parse import urljoin

from benchmarks.figures import percentile_ms
from benchmarks.rig import Client, Site, Table
from benchmarks.rig.screens import Room, Tap
from benchmarks.rig.table import Json
from benchmarks.rig.usage import resident_bytes

IDLE_SECONDS = 2
# By the end of a file's address. Any other text is a page.
_LOADS = {
    ".js": r"""(?:\bfrom|\bimport)\s*["']([./][^"']+)["']""",
    ".css": r"""url\(["']?([\w./-]+)["']?\)""",
    ".woff2": "(?!)",
    ".svg": r"""<(?:image|use) [^>]*href="([./][^"]+)""",
}
_PAGE_LOADS = r"""<(?:link|script|img) [^>]*?(?:href|src)="(/[^"]+)"""


def first_load_bytes(device: Client, path: str) -> int:
    """The page and all that it leads a browser with an empty cache to fetch, as sent, headers and all."""
    total, found = 0, [path]
    for address in found:
        response = device.send("GET", address, headers={"Accept-Encoding": "gzip"})
        headers = sum(len(name) + len(value) + 4 for name, value in response.headers.raw)
        total += headers + response.num_bytes_downloaded
        pattern = next((_LOADS[end] for end in _LOADS if address.endswith(end)), _PAGE_LOADS)
        loads = {urljoin(address, link) for link in re.findall(pattern, response.text)}
        found.extend(loads.difference(found))
    return total


def _database_bytes(site: Site) -> tuple[int, int]:
    """The file, and the part of it in use. The next stage fills the rest before the file grows again."""
    pages, free, size = (
        site.query(f"PRAGMA {name}")[0][0] for name in ("page_count", "freelist_count", "page_size")
    )
    return pages * size, (pages - free) * size


async def _play(room: Room, most_taps: int) -> list[Tap]:
    taps: list[Tap] = []
    async with room.open():
        while len(taps) < most_taps and (tap := await room.tap()):
            taps.append(tap)
    if failures := [failure for screen in room.screens for failure in screen.failures]:
        raise ExceptionGroup("Some screens failed", failures)
    return taps


def measure(site: Site, table: Table, *, most_taps: int) -> Json:
    file_before, used_before = _database_bytes(site)
    table.start_stage()
    taps = asyncio.run(_play(Room(table), most_taps))
    first_page = first_load_bytes(next(iter(table.players.values())), f"/battles/{table.battle}/")
    table.finish_stage(rounds=0)
    time.sleep(IDLE_SECONDS)
    file, used = _database_bytes(site)
    return {
        "screens_p95_ms": percentile_ms([tap.shown for tap in taps], 95),
        "screens_median_ms": percentile_ms([tap.shown for tap in taps], 50),
        "stage_taps": len(taps),
        "stage_on_disk_mb": round((used - used_before) / 1e6, 2),
        "stage_file_growth_mb": round((file - file_before) / 1e6, 2),
        "idle_memory_mb": round(resident_bytes(site.web.pid) / 1e6),
        "first_page_kb": round(first_page / 1e3, 1),
    }
