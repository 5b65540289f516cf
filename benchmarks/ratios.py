"""Single requests, timed in turn with the floor so that a busy moment slows them all alike."""

import json
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import cycle
from random import Random

from benchmarks import floor
from benchmarks.figures import Size, percentile_ms
from benchmarks.long_work.files import long_archive
from benchmarks.rig import Client, Table
from benchmarks.rig.screens import Regions
from benchmarks.rig.table import Json

EARLY_ENTRIES = 20
ROLL = {"do": "roll"}


class Duel:
    """A new stage, held at the first character's turn: their attack is made and undone again and again."""

    def __init__(self, table: Table, entries: int) -> None:
        self.table = table
        table.start_stage()
        self.revision = table.look()["revision"]
        self.unit, self.player = next(iter(table.players.items()))
        self.go_first()
        legal = (option["command"] for option in table.look()["options"] if not option.get("objection"))
        self.attack: Json = next(command for command in legal if command["do"] == "attack")
        self._fill(entries)
        self._pages: dict[Client, Regions] = defaultdict(Regions)

    def go_first(self) -> None:
        """Enters the initiative dice that are due, so that the character acts before anybody else."""
        master = self.table.master
        while prompt := self.table.look()["view"].get("prompt"):
            key = prompt["due"][0]["units"][0]["key"]
            self.by_api(master, {"do": "faces", "unit": key, "faces": [6 if key == self.unit else 1]})

    def _fill(self, entries: int) -> None:
        """With attacks, their undoing, and toggles that stand. All share in it, for the API's rate."""
        for unit, player in cycle(self.table.players.items()):
            if self.revision + 4 > entries:
                break
            self.undo(self.by_api(self.player, self.attack, ROLL))
            for on in (True, False):
                self.by_api(player, {"do": "mark", "unit": unit, "rule": "elevated", "on": on})

    def by_api(self, sender: Client, *commands: Json) -> int:
        route = f"battles/{self.table.battle}/commands/"
        self.revision = sender.write(route, commands=commands, revision=self.revision)["revision"]
        return int(self.revision)

    def follow(self, device: Client) -> None:
        """Brings its open page up to date."""
        page = self._pages[device]
        page.take(device.send("GET", f"/battles/{self.table.battle}/", headers=page.header).text)

    def by_page(self, sender: Client, command: Json) -> None:
        page, token = self._pages[sender], sender.http.cookies["drappello_csrf"]
        form = {"c": json.dumps([command]), "revision": self.revision, "csrfmiddlewaretoken": token}
        page.take(sender.send("POST", f"/battles/{self.table.battle}/", data=form, headers=page.header).text)
        self.revision += 1

    def undo(self, entry: int) -> None:
        route = f"battles/{self.table.battle}/undo/"
        self.revision = self.table.master.write(route, entry=entry, revision=self.revision)["revision"]


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def time(self, name: str, request: Callable[[], object]) -> None:
        began = time.perf_counter()
        request()
        self.seconds[name].append(time.perf_counter() - began)

    def attack(self, name: str, duel: Duel, sender: Client) -> None:
        """Two taps: one on the target, and one that has the server roll the whole attack."""
        duel.follow(sender)
        first = duel.revision + 1
        self.time(f"{name}_declare", partial(duel.by_page, sender, duel.attack))
        self.time(name, partial(duel.by_page, sender, ROLL))
        duel.undo(first)


def _veteran(table: Table, stages: int) -> tuple[Client, str]:
    """Its first character finds a crate in every stage and falls in every third. Gives player and sheet."""
    for number in range(1, stages + 1):
        table.start_stage()
        table.leave_battle([{"character": 1, "crates": 1, "died": number % 3 == 0}])
        table.settle_rewards()
        table.confirm()
        table.await_awards()
    return next(iter(table.players.values())), f"/{table.home}party/1/"


def _long_career(table: Table, stages: int) -> str:
    """The same campaign with its stages repeated, imported. Gives the address of the veteran's career."""
    archive = long_archive(table.master.read(f"{table.home}export/json/"), stages)
    token = {"csrfmiddlewaretoken": table.master.http.cookies["drappello_csrf"]}
    sent = table.master.send(
        "POST", "/campaigns/import/", data=token, files={"archive": ("long.json", archive)}, timeout=600
    )
    return f"{sent.headers['Location']}party/1/career/"


def measure(master: Client, size: Size) -> Json:
    table = Table(master, Random(1))
    player, sheet = _veteran(table, size.veteran_stages)
    career = _long_career(table, size.career_stages)
    late, watch = Duel(Table(master, Random(1)), size.late_entries), Stopwatch()
    for _ in range(size.early_battles):
        early = Duel(Table(master, Random(1)), EARLY_ENTRIES)
        for _ in range(size.attacks):
            watch.time("floor", partial(early.player.submit, floor.PATH))
            watch.attack("action", early, early.player)
            watch.attack("late_action", late, late.player)
            watch.time("sheet", partial(player.page, sheet))
            watch.time("career", partial(master.page, career))
            watch.attack("dashboard_action", late, master)
            watch.time("api_action", partial(late.by_api, late.player, late.attack, ROLL))
            late.undo(late.revision)
    ms = {name: percentile_ms(seconds, 50) for name, seconds in watch.seconds.items()}
    return {
        "action_over_floor": round(ms["action"] / ms["floor"], 2),
        "sheet_over_floor": round(ms["sheet"] / ms["floor"], 2),
        "career_over_floor": round(ms["career"] / ms["floor"], 2),
        "late_over_early": round(ms["late_action"] / ms["action"], 2),
        "declare_over_floor": round(ms["action_declare"] / ms["floor"], 2),
        "dashboard_action_over_floor": round(ms["dashboard_action"] / ms["floor"], 2),
        "api_action_over_floor": round(ms["api_action"] / ms["floor"], 2),
        "median_ms": ms,
    }
