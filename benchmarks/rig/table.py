"""A master and their players, going through the starter campaign."""

import json
import re
import uuid
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from benchmarks.rig.client import Client
from benchmarks.rig.processes import until

Json = dict[str, Any]


class Acknowledged(NamedTuple):
    """A command was sent from the revision `before`, and its answer showed `after`."""

    battle: int
    before: int
    after: int


class Table:
    """It notes all that the server acknowledges. `on_job` is called just after it has caused a job."""

    def __init__(
        self,
        master: Client,
        random: Random,
        *,
        players: int = 6,
        campaign: int | None = None,
        on_job: Callable[[], object] = lambda: None,
    ) -> None:
        self.master, self.random, self.on_job = master, random, on_job
        self.campaign: int = campaign or master.write("campaigns/", starter=True)["id"]
        self.home = f"campaigns/{self.campaign}/"
        sheets = master.read(self.home + "sheets/")["results"]
        self.players = {sheet["key"]: self._seat(f"Player {sheet['number']}") for sheet in sheets[:players]}
        self.stage: Json = {}
        self.commands: list[Acknowledged] = []
        self.throws: list[int] = []
        self.confirmed: list[Json] = []
        self.jobs_retried = 0

    @property
    def clients(self) -> list[Client]:
        return [self.master, *self.players.values()]

    @property
    def battle(self) -> int:
        return int(self.stage["battle"])

    def _seat(self, name: str) -> Client:
        invitation = re.findall(r"/join/[\w-]+/", self.master.page(f"/{self.home}people/"))[0]
        player = Client(self.master.url)
        free = re.findall(r'name="place" value="(\d+)">', player.page(invitation))[0]
        player.submit(invitation, name=name, place=free)
        return player

    def play_stage(self, rounds: int = 2) -> None:
        self.start_stage()
        self.finish_stage(rounds)

    def finish_stage(self, rounds: int) -> None:
        while (seen := self.look())["view"].get("round", 0) <= rounds and not seen["view"].get("ending"):
            self.act(seen, by_page=self.random.random() < 0.5)
            if self.random.random() < 0.1:
                self.throw_in_tray()
        self.leave_battle()
        self.settle_rewards()
        self.confirm()
        self.await_awards()

    def start_stage(self) -> None:
        number = self.master.read(self.home)["next_stage"]
        # The last mission would end the campaign.
        missions = self.master.read(self.home + "missions/")["results"][:-1]
        mission = missions[(number - 1) % len(missions)]["mission"]
        self.stage = self.master.write(self.home + "stages/", number=number, mission=mission)

    def look(self) -> Json:
        return dict(self.master.read(f"battles/{self.battle}/"))

    def act(self, seen: Json, *, by_page: bool = True) -> None:
        """One command: the answer to the prompt, else an attack, else the end of the turn."""
        command = self._choose(seen)
        sender = self.master if seen["view"].get("prompt") else self.players.get(command["unit"], self.master)
        self.send(sender, command, seen["revision"], by_page=by_page)

    def _choose(self, seen: Json) -> Json:
        match seen["view"].get("prompt"):
            case {"prompt": "question", "likely": likely}:
                return {"do": "answer", "value": likely}
            case {"prompt": "pick", "among": among, "many": many}:
                return {"do": "choose", "units": [] if many else [self.random.choice(among)["key"]]}
            case {"prompt": _}:
                return {"do": "roll"}
        legal = [option["command"] for option in seen["options"] if not option.get("objection")]
        attacks: list[Json] = [command for command in legal if command["do"] == "attack"]
        return self.random.choice(attacks or [{"do": "end_turn", "unit": seen["view"]["turn"]["unit"]}])

    def send(self, sender: Client, command: Json, revision: int, *, by_page: bool = False) -> None:
        if by_page:
            page = sender.submit(f"/battles/{self.battle}/", c=json.dumps([command]), revision=revision)
            after = int(re.findall(r'data-revision="(\d+)"', page.text)[0])
        else:
            route, key = f"battles/{self.battle}/commands/", uuid.uuid4().hex
            after = sender.write(route, commands=[command], revision=revision, key=key)["revision"]
        self.commands.append(Acknowledged(self.battle, revision, after))

    def throw_in_tray(self) -> None:
        """It does not wait for the dice, which a job throws."""
        self.random.choice(self.clients).write(f"battles/{self.battle}/tray/", dice="3D6")
        self.throws.append(self.battle)
        self.on_job()

    def throws_landed(self) -> bool:
        log = self.master.read(f"battles/{self.battle}/log/?limit=200")
        events = [line["event"] for step in log["results"] for line in step["lines"]]
        while log["next"]:
            log = self.master.read(log["next"].partition("/api/v1/")[2])
            events += [line["event"] for step in log["results"] for line in step["lines"]]
        return sum(event.get("purpose") == "tray" for event in events) >= self.throws.count(self.battle)

    def _stage(self, action: str = "", method: str = "POST", /, **body: object) -> None:
        route = f"{self.home}stages/{self.stage['number']}/{action}"
        self.stage = self.master.read(route) if method == "GET" else self.master.write(route, method, **body)

    def leave_battle(self, parts: list[Json] | None = None) -> None:
        """The master then corrects `parts`, or declares a death and a crate so that there are awards."""
        until(self.throws_landed, "the dice tray")
        if not (seen := self.look())["view"].get("ending"):
            self.send(self.master, {"do": "end_battle"}, seen["revision"])
        self._stage("leave-battle/")
        fallen, finder = (self.random.choice(self.stage["parts"])["character"] for _ in range(2))
        parts = parts or [{"character": fallen, "died": True}, {"character": finder, "crates": 1}]
        self._stage("", "PATCH", parts=parts, finale=False)

    def settle_rewards(self) -> None:
        def settled() -> bool:
            self._stage("", "GET")
            for reward in self.stage["rewards"]:
                route, step = f"rewards/{reward['id']}/", reward["step"]
                if step == "die":
                    self._stage(route, roll=True)
                    self.on_job()
                elif step in ("weapon", "choice", "card"):
                    chosen = self.random.choice(list(reward[f"{step}s"]))
                    self._stage(route, **{step: chosen if step == "choice" else int(chosen)})
            return all(reward["step"] in ("ready", "nothing") for reward in self.stage["rewards"])

        until(settled, "the dice of the end of a stage")

    def confirm(self) -> None:
        self._stage("confirm/", attempt=self.stage["attempt"])
        self.on_job()

    def await_awards(self) -> None:
        def done() -> bool:
            self._stage("", "GET")
            if self.stage["failed"] and self.stage["status"] != "done":
                self.jobs_retried += 1
                self.confirm()
            return bool(self.stage["status"] == "done")

        until(done, "the awards")
        self.confirmed.append(self.stage)
