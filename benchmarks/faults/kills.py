"""SIGKILL, at moments drawn from a seed."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

from benchmarks.faults.audit import problems
from benchmarks.rig import Client, Site, Table
from benchmarks.rig.processes import Process, until

KILLS_TO_A_REDIS_RESTART = 5
LONGEST_CALM_SECONDS = 1.5
# About as long as a job takes to be delivered and done.
JOB_SECONDS = 0.08


def _restart(process: Process) -> None:
    process.stop()
    process.start()


class Killer:
    def __init__(self, site: Site, random: Random) -> None:
        self.site, self.random = site, random
        self.done: Counter[str] = Counter()
        self.job_caused = threading.Event()

    def strike(self, victim: str) -> None:
        """Half of the blows wait for a job, which a random moment would seldom find under way."""
        time.sleep(self.random.uniform(0, LONGEST_CALM_SECONDS))
        aimed, delay = self.random.random() < 0.5, self.random.uniform(0, JOB_SECONDS)
        if aimed:
            self.job_caused.clear()
            self.job_caused.wait(LONGEST_CALM_SECONDS)
            time.sleep(delay)
        if victim == "redis":
            self._interrupt_redis()
        elif victim == "web":
            _restart(self.site.web)
        elif self.site.worker:
            _restart(self.site.worker)
            self.site.worker.wait_for(lambda: self.site.worker and "ready" in self.site.worker.output)
        else:
            self.site.web.kill_child("jobs.child")
            until(lambda: self.site.health() != 200, "the worker to be missed")
        self.site.await_health()
        self.done[victim] += 1

    def _interrupt_redis(self) -> None:
        assert self.site.redis
        self.site.redis.stop()
        time.sleep(self.random.uniform(0, 2 * LONGEST_CALM_SECONDS))
        self.site.redis.start()

    def victims(self, kills: int) -> list[str]:
        victims = [("web", "worker")[n % 2] for n in range(kills)]
        if self.site.redis:
            victims += ["redis"] * max(1, kills // KILLS_TO_A_REDIS_RESTART)
        self.random.shuffle(victims)
        return victims


def _play(table: Table, rounds: int, enough: threading.Event) -> None:
    table.play_stage(rounds)
    while not enough.is_set():
        table.play_stage(rounds)


def under_fire(
    site: Site, *, kills: int, seed: int, tables: int, rounds: int, tell: Callable[[str], object]
) -> dict[str, Any]:
    killer, enough, began = Killer(site, Random(seed)), threading.Event(), time.monotonic()
    master = Client.first_account(site.url, site.setup_path())
    playing = [
        Table(master.another_device(), Random(f"{seed}/{n}"), players=2, on_job=killer.job_caused.set)
        for n in range(tables)
    ]
    with ThreadPoolExecutor(tables) as pool:
        games = [pool.submit(_play, table, rounds, enough) for table in playing]
        try:
            for victim in killer.victims(kills):
                if any(game.done() for game in games):
                    break
                killer.strike(victim)
                tell(f"{dict(killer.done)}, {sum(len(table.commands) for table in playing)} commands")
        finally:
            enough.set()
    stuck = [f"A table could not go on: {game.exception()!r}" for game in games if game.exception()]
    until(lambda: not site.query("SELECT 1 FROM jobs_job WHERE status IN ('pending', 'running')"), "the jobs")
    return {
        "seconds": round(time.monotonic() - began),
        "killed": dict(killer.done),
        **_tally(site, playing),
        "problems": stuck + problems(site, playing),
    }


def _tally(site: Site, tables: Sequence[Table]) -> dict[str, int]:
    stages = [stage for table in tables for stage in table.confirmed]
    return {
        "commands": sum(len(table.commands) for table in tables),
        "writes_resent": sum(client.writes_resent for table in tables for client in table.clients),
        "tray_throws": sum(len(table.throws) for table in tables),
        "stages": len(stages),
        "awards": sum(bool(reward["rule"]) for stage in stages for reward in stage["rewards"]),
        "jobs": len(site.query("SELECT 1 FROM jobs_job")),
        "jobs_interrupted": len(site.query("SELECT 1 FROM jobs_job WHERE attempts > 1")),
        "jobs_failed": len(site.query("SELECT 1 FROM jobs_job WHERE status = 'failed'")),
        "jobs_retried": sum(table.jobs_retried for table in tables),
    }
