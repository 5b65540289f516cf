"""What one tap costs the web process, with six other screens following it: `python -m benchmarks.taps`."""

import asyncio
import json
import sys
from collections import defaultdict
from random import Random
from statistics import median

from benchmarks import floor
from benchmarks.ratios import ROLL, Duel
from benchmarks.rig import Client, Site, Table, installed
from benchmarks.rig.screens import Room
from benchmarks.rig.table import Json
from benchmarks.rig.usage import own_cpu_seconds

FLOORS_AT_A_TIME = 7
_STATS = {
    "move": 6,
    "strength": 3,
    "toughness": 3,
    "wounds": 1,
    "melee_skill": 4,
    "ballistic_skill": 4,
    "save": 5,
}
_GUNS = [{"key": "gun", "name": "Gun", "range": 18}]
_MOB = {"key": "mob", "name": "Mob", "stats": _STATS, "weapons": _GUNS, "models": 10}
# Beside the mission's own enemies.
HORDE = ({"do": "arrive", "sheet": _MOB, "count": 30}, {"do": "correct", "field": "round", "value": 9})


def _heavy(master: Client) -> Duel:
    """Thirty more units of ten models, in round 10."""
    duel = Duel(Table(master, Random(1)), 0)
    duel.by_api(master, *HORDE)
    while (view := duel.table.look()["view"])["round"] < 10:
        duel.by_api(master, ROLL if view.get("prompt") else {"do": "end_turn", "unit": view["turn"]["unit"]})
    duel.go_first()
    duel.attack["target"] = [*duel.table.look()["view"]["units"]][-1]
    return duel


async def _costs(site: Site, duel: Duel, times: int) -> dict[str, float]:
    """Medians: seconds of processor for a request or a tap, and the bytes that a phone receives."""
    room, found = Room(duel.table), defaultdict(list)
    _master, attacker, onlooker, *_others = room.screens
    end = {"do": "end_turn", "unit": duel.unit}

    async def all_hold(revision: int) -> None:
        for screen in room.screens:
            await screen.holds(revision)

    async with room.open():
        for _ in range(times):
            began = own_cpu_seconds(site.web.pid)
            for _ in range(FLOORS_AT_A_TIME):
                duel.player.submit(floor.PATH)
            found["floor"].append((own_cpu_seconds(site.web.pid) - began) / FLOORS_AT_A_TIME)
            first = duel.revision + 1
            for name, command in (("declare", duel.attack), ("roll", ROLL), ("end_turn", end)):
                while name == "end_turn" and duel.table.look()["view"].get("prompt"):
                    await attacker.tap(json.dumps([ROLL]))
                    await all_hold(attacker.revision)
                began = own_cpu_seconds(site.web.pid)
                await attacker.tap(json.dumps([command]))
                await all_hold(attacker.revision)
                found[name].append(own_cpu_seconds(site.web.pid) - began)
                found[f"{name}_bytes"].append(onlooker.received)
            duel.revision = attacker.revision
            duel.undo(first)
            await all_hold(duel.revision)
    return {name: median(values) for name, values in found.items()}


def measure(site: Site, master: Client, times: int = 20) -> Json:
    usual = asyncio.run(_costs(site, Duel(Table(master, Random(1)), 0), times))
    heavy = asyncio.run(_costs(site, _heavy(master), times))
    taps = ("declare", "roll", "end_turn")
    return {
        "tap_over_floor": round(usual["roll"] / usual["floor"], 1),
        "tap_kb": round(usual["roll_bytes"] / 1e3, 1),
        "heavy_over_usual": round(max(heavy[tap] / usual[tap] for tap in taps), 2),
        "processor_ms": {
            **{name: round(usual[name] * 1000, 1) for name in ("floor", *taps)},
            **{f"heavy_{name}": round(heavy[name] * 1000, 1) for name in taps},
        },
    }


if __name__ == "__main__":
    with installed("laptop", env=floor.ENV | {"DRAPPELLO_LANGUAGE": "it"}) as laptop:
        figures = measure(laptop, Client.first_account(laptop.url, laptop.setup_path()))
    sys.stdout.write(json.dumps(figures) + "\n")
