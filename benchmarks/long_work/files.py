"""Large files, made from small ones that the server has exported."""

import csv
import json
import math
from collections.abc import Sequence
from io import BytesIO, StringIO
from itertools import cycle

from PIL import Image

from benchmarks.rig.table import Json

_COLUMNS = "Name Move Strength Toughness Wounds Melee Ballistic Save Weapon Type Range Attacks Damage AP"


def _veteran(slot: Json, played: int, stages: int) -> Json:
    """With a line of history for each stage that is added."""
    history = slot["character"]["history"]
    fought = [line for line in history if line["happening"]["line"] == "fought"]
    added = [
        line | {"source": f"stage{number}", "happening": line["happening"] | {"stage": number}}
        for number, line in zip(range(played + 1, stages + 1), cycle(fought), strict=False)
    ]
    return slot | {"character": slot["character"] | {"history": history + added}}


def long_archive(archive: Json, stages: int, *, spoilt: bool = False) -> bytes:
    """Its stages, repeated. A `spoilt` one is at fault in its last stage."""
    played = archive["stages"]
    repeated = [played[n % len(played)] | {"key": f"stage{n + 1}"} for n in range(stages)]
    if spoilt:
        repeated[-1]["parts"] = [{"character": "nobody", "died": False, "crates": 0}]
    party = [_veteran(slot, len(played), stages) for slot in archive["party"]]
    return json.dumps(archive | {"stages": repeated, "party": party}, separators=(",", ":")).encode()


def large_pack(archive: Json, missions: int) -> bytes:
    """Its missions, repeated, each with enemies and secondaries of its own."""

    def renamed(things: Sequence[Json], number: int) -> list[Json]:
        return [thing | {"name": f"{thing['name']} {number}"} for thing in things]

    def mission(number: int) -> Json:
        [one] = renamed([archive["missions"][number % len(archive["missions"])]["mission"]], number)
        return one | {parts: renamed(one[parts], number) for parts in ("profiles", "secondaries")}

    pack = {
        "format": "drappello-pack",
        "version": archive["version"],
        "pictures": archive.get("pictures", {}),
    }
    return json.dumps(pack | {"missions": list(map(mission, range(missions)))}).encode()


def spreadsheet(name: str, units: int) -> bytes:
    """Each unit has three weapons."""
    rows = csv.writer(text := StringIO())
    rows.writerow(_COLUMNS.split())
    for n in range(units):
        rows.writerow([f"{name} {n}", 6, 3, 4, 1 + n % 99, 4, 4, 5, f"Rifle {n}", "ranged", 24, 2, "D3", 1])
        rows.writerow([*[""] * 8, f"Pistol {n}", "ranged", 12, 1, 1, 0])
        rows.writerow([*[""] * 8, f"Knife {n}", "melee", "", 2, 1, 0])
    return text.getvalue().encode()


def picture(kind: str, size: tuple[int, int]) -> bytes:
    gradient = Image.radial_gradient("L").resize(size, Image.Resampling.NEAREST)
    gradient.convert("RGB" if kind == "JPEG" else "RGBA").save(file := BytesIO(), kind, compress_level=1)
    return file.getvalue()


def crowded_board(side: int = 120, pieces: int = 118) -> Json:
    """The largest table, with all the buildings that leave room for two zones."""
    across = math.ceil(math.sqrt(pieces))
    step = side / across
    places = ((step * (n % across + 0.5), step * (n // across + 0.5)) for n in range(pieces))
    buildings = [{"kind": "building", "x": x, "y": y, "width": 5, "depth": 4, "height": 5} for x, y in places]
    return {"width": side, "depth": side, "pieces": buildings}
