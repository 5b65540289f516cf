"""Backs up a large database during play, then restores it from its page, with SIGKILL at any moment."""

import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from typing import Any

import httpx

from benchmarks.rig import Client, Site, Table

ROW_BYTES = 100_000
BACKED_UP, LATER = "As backed up", "Later"


def _pad(site: Site, megabytes: int) -> None:
    rows = megabytes * 10**6 // ROW_BYTES
    site.query(
        "CREATE TABLE ballast AS"
        f" WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {rows})"
        f" SELECT randomblob({ROW_BYTES}) FROM n"
    )


def _slowest_tap(table: Table, *, until: Callable[[], bool]) -> float:
    slowest = 0.0
    while not until():
        seen, began = table.look(), time.monotonic()
        if seen["view"].get("ending"):
            break
        table.act(seen, by_page=False)
        slowest = max(slowest, time.monotonic() - began)
    return round(slowest, 3)


def _restore(owner: Client, page: str, form: dict[str, str]) -> None:
    with suppress(httpx.TransportError):
        owner.http.post(page, data=form, timeout=None)


def _names(site: Site) -> set[str]:
    """From both ends of the file, so that half a restore would give two."""
    return {name for (name,) in site.query("SELECT name FROM campaign_campaign UNION SELECT name FROM tail")}


def _rename(site: Site, name: str) -> None:
    for table in ("campaign_campaign", "tail"):
        site.query(f"UPDATE {table} SET name = '{name}'")


def under_restores(site: Site, *, megabytes: int, kills: int, seed: int) -> dict[str, Any]:
    random, owner = Random(seed), Client.first_account(site.url, site.setup_path())
    table = Table(owner.another_device(), random, players=2)
    table.start_stage()
    _pad(site, megabytes)
    site.query("CREATE TABLE tail AS SELECT '' AS name")
    _rename(site, BACKED_UP)
    found, outcomes = [], {"restored": 0, "as_before": 0}
    with ThreadPoolExecutor(1) as pool:
        calm = _slowest_tap(table, until=lambda: len(table.commands) >= 20)
        began, making = time.monotonic(), pool.submit(owner.submit, "/backups/new/")
        beside_a_backup = _slowest_tap(table, until=making.done)
        making.result()
        backup_seconds, restore_seconds = time.monotonic() - began, 0.0
        page = re.findall(r"/backups/[^/]+_manual\.sqlite3/restore/", owner.page("/backups/"))[0]
        # The first is left to end, and tells how long one takes.
        for kill in range(kills + 1):
            _rename(site, LATER)
            form = dict(re.findall(r'name="(csrfmiddlewaretoken|mark)" value="(\w*)"', owner.page(page)))
            began, restoring = time.monotonic(), pool.submit(_restore, owner, page, form)
            if kill:
                time.sleep(random.uniform(0.3, 1.1) * restore_seconds)
                site.web.stop()
                site.web.start()
            restoring.result()
            restore_seconds = restore_seconds or time.monotonic() - began
            site.await_health()
            names = _names(site)
            if names != {BACKED_UP} and (names != {LATER} or not kill):
                found.append(f"After kill {kill} the database has {names}.")
            if (verdict := site.query("PRAGMA integrity_check")) != [("ok",)]:
                found.append(f"After kill {kill} the database is damaged: {verdict}")
            if kill:
                outcomes["restored" if names == {BACKED_UP} else "as_before"] += 1
            # A restore voids every open page, and each device loads its own again.
            for device in table.clients:
                device.page(f"/battles/{table.battle}/")
            table.act(table.look(), by_page=False)
    return {
        "megabytes": megabytes,
        "backup_seconds": round(backup_seconds, 1),
        "slowest_tap_seconds": {"calm": calm, "beside_a_backup": beside_a_backup},
        "restore_seconds": round(restore_seconds, 1),
        "after_a_kill": outcomes,
        "problems": found,
    }
