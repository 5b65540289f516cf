"""Loading a catalogue as large as Wahapedia's whole export: `python -m benchmarks.catalogue`.

See docs/developing/performance.md.
"""

import argparse
import json
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.long_work.watch import Watch
from benchmarks.ratios import Duel
from benchmarks.rig import Client, Site, Table, installed
from benchmarks.rig.table import Json

DATASHEETS = 1700
_PROBE_SECONDS = 0.002
_PROSE = (
    '<span class="kwb">HARBOUR</span> models hold the <a href="/rules/#quay">quay</a> until the tide turns. '
)
_ABILITIES = '<a href="/rules/#rapid-fire">rapid fire 1</a>, <a href="/rules/#twin-linked">twin-linked</a>'


def _table(header: str, rows: Iterable[str]) -> bytes:
    return "".join(f"{row}|\r\n" for row in (header, *rows)).encode("utf-8-sig")


def invented_export(datasheets: int) -> list[bytes]:
    """Each has six weapons, five keywords and four abilities, which is a little more than real ones."""

    def each(header: str, *rows: str) -> bytes:
        return _table(header, (f"{n:09}|{row.format(n=n)}" for n in range(1, datasheets + 1) for row in rows))

    loadout = "<b>Every model is equipped with:</b> harpoon 1; harpoon 2."
    return [
        each("id|name|faction_id|legend|loadout", f"Harbour Guard {{n}}|HG|{_PROSE * 5}|{loadout}"),
        each("datasheet_id|name|M|T|Sv|inv_sv|W", 'Harbour Guard {n}|6"|4|4+|-|2'),
        each(
            "datasheet_id|name|description|range|type|A|BS_WS|S|AP|D",
            *(f"Harpoon {line}|{_ABILITIES}|24|Ranged|2|3|4|-1|1" for line in range(6)),
        ),
        each("datasheet_id|line|description", "1|5-10 Harbour Guards"),
        each("datasheet_id|keyword", "Infantry", "Harbour", "Grenades", "Battleline", "Guard {n}"),
        each(
            "datasheet_id|ability_id|name|description|type|parameter",
            *[f"|Hold fast|{_PROSE * 3}|Datasheet|"] * 4,
        ),
        _table("id|name|legend|faction_id|description", [f"1|Tidal||HG|{_PROSE}"]),
        _table("id|name|link", ["HG|Harbour Guild|"]),
    ]


def _load(client: Client, files: list[bytes]) -> None:
    form = {"csrfmiddlewaretoken": client.http.cookies["drappello_csrf"]}
    uploads = [("export", (f"{number}.csv", data)) for number, data in enumerate(files)]
    assert client.send("POST", "/catalogue/load/", data=form, files=uploads).is_redirect


def _cpu_seconds(pid: int) -> float:
    """With that of its children that have ended."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def _alone(site: Site, work: Callable[[], object]) -> Json:
    """Tries for the write lock again and again, with nobody else playing."""
    longest, cpu = 0.0, _cpu_seconds(site.web.pid)
    path = site.data / "drappello.sqlite3"
    with (
        closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database,
        ThreadPoolExecutor() as pool,
    ):
        free = began = time.perf_counter()
        under_way = pool.submit(work)
        while not under_way.done():
            try:
                database.executescript("BEGIN IMMEDIATE; ROLLBACK")
                free = time.perf_counter()
            except sqlite3.OperationalError:
                longest = max(longest, time.perf_counter() - free)
            time.sleep(_PROBE_SECONDS)
        under_way.result()
    return {
        "seconds": round(time.perf_counter() - began, 1),
        "cpu_seconds": round(_cpu_seconds(site.web.pid) - cpu, 1),
        "longest_lock_ms": round(longest * 1000),
    }


def _search_ms(client: Client, query: str) -> float:
    began = time.perf_counter()
    client.page(f"/catalogue/?q={query}")
    return (time.perf_counter() - began) * 1000


def measure(files: list[bytes]) -> Json:
    with installed("laptop") as site:
        client = Client.first_account(site.url, site.setup_path())
        watch = Watch(site.web.pid, Duel(Table(client, Random(1)), entries=0))
        load = partial(_load, client.another_device(), files)
        return {
            "megabytes": round(sum(map(len, files)) / 1e6, 1),
            "first": _alone(site, load),
            "replacing": _alone(site, load),
            "replacing_beside_a_table": watch.during(load),
            "a_table_alone": watch.during(partial(time.sleep, 4)),
            "datasheets": site.query("SELECT count(*) FROM missions_catalogueentry")[0][0],
            "search_ms": round(
                median(_search_ms(client, query) for query in ("g", "gu", "gua", "guar", "guard"))
            ),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--datasheets", type=int, default=DATASHEETS)
    parser.add_argument("--folder", type=Path, help="an export of your own, in place of the invented one")
    asked = parser.parse_args()
    own = asked.folder and [path.read_bytes() for path in asked.folder.glob("*.csv")]
    sys.stdout.write(json.dumps(measure(own or invented_export(asked.datasheets))) + "\n")


if __name__ == "__main__":
    main()
