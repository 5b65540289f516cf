"""Fills the disk that holds the database in the middle of a battle, then makes room and plays on."""

import errno
import shutil
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.faults.audit import problems
from benchmarks.rig import Client, Site, Table
from benchmarks.rig.client import Unexpected

# So that a slip of the hand cannot fill a real disk.
LARGEST_BYTES = 512 * 2**20
MOST_COMMANDS = 200


def is_small(disk: Path) -> bool:
    return disk.is_dir() and shutil.disk_usage(disk).total <= LARGEST_BYTES


def _fill(file: Path) -> None:
    with file.open("wb", buffering=0) as ballast:
        try:
            while True:
                ballast.write(bytes(2**16))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise


def _first_refusal(table: Table, *, by_page: bool) -> str:
    """The database may have room for a few more entries inside its own files."""
    for _ in range(MOST_COMMANDS):
        try:
            table.act(table.look(), by_page=by_page)
        except Unexpected as refusal:
            said = "disk" in refusal.response.text and "is full" in refusal.response.text
            return f"{refusal.response.status_code}, {'explained' if said else refusal.response.text[:200]}"
    return "none"


def on_a_full_disk(site: Site, disk: Path, *, seed: int) -> dict[str, Any]:
    table = Table(Client.first_account(site.url, site.setup_path()), Random(seed), players=2)
    table.play_stage(rounds=1)
    table.start_stage()
    archive, ballast = site.folder / "archive.json", disk / "ballast"
    archive.write_bytes(table.master.send("GET", f"/api/v1/{table.home}export/json/").content)
    try:
        _fill(ballast)
        answers = {"api": _first_refusal(table, by_page=False), "page": _first_refusal(table, by_page=True)}
        table.master.page(f"/battles/{table.battle}/")
        command = site.command("import", archive)
    finally:
        ballast.unlink()
    table.finish_stage(rounds=1)
    found = [f"The {name} answered {got}." for name, got in answers.items() if got != "507, explained"]
    if not command.returncode or "is full" not in command.stderr or command.stderr.count("\n") != 1:
        found.append(f"The command answered {command.stderr!r}.")
    answers["command"] = command.stderr.strip()
    return {"answers": answers, "commands": len(table.commands), "problems": found + problems(site, [table])}
