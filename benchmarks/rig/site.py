import itertools
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx

from benchmarks.rig.processes import Process, free_port
from benchmarks.rig.services import Postgres, Redis

MODES = ("laptop", "club")
PROGRAM = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]
OWN_VARIABLES = ("DRAPPELLO_", "DJANGO_", "DATABASE_URL", "REDIS_URL")


@dataclass
class Site:
    """`folder` has the logs. A laptop has no `worker`, `postgres` or `redis`: its worker is `web`'s child."""

    url: str
    folder: Path
    data: Path
    env: dict[str, str]
    web: Process = field(init=False)
    worker: Process | None = None
    postgres: Postgres | None = None
    redis: Redis | None = None

    def serve(self, port: int, processes: int = 1) -> Process:
        """A `serve` on this data, yet to be started."""
        options = ["--host", "127.0.0.1", "--port", port, "--no-browser", "--workers", processes]
        return Process([*PROGRAM, "serve", *options], self.folder / f"web-{port}.log", env=self.env)

    def health(self) -> int | None:
        try:
            return httpx.get(f"{self.url}/healthz", timeout=30, trust_env=False, verify=False).status_code
        except httpx.TransportError:
            return None

    def await_health(self) -> None:
        self.web.wait_for(lambda: self.health() == 200)

    def setup_path(self) -> str:
        return str(re.findall(r"/accounts/setup/\S+", self.web.output)[0])

    def command(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        """Runs `drappello ARGUMENTS` on the same data."""
        command = [*PROGRAM, *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, encoding="utf-8", check=False)

    def query(self, sql: str) -> list[Any]:
        """Goes to the database itself, taking nobody's word for it."""
        if self.postgres:
            import psycopg

            with psycopg.connect(self.postgres.url) as postgres:
                cursor = postgres.execute(sql)
                return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(self.data / "drappello.sqlite3", timeout=60)) as sqlite, sqlite:
            return sqlite.execute(sql).fetchall()


@contextmanager
def installed(
    mode: str,
    *,
    web_processes: int = 1,
    first_port: int | None = None,
    disk: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> Iterator[Site]:
    """A new installation, up and well. It takes three ports, and may keep its database on `disk`."""
    ports = itertools.count(first_port) if first_port else (free_port() for _ in itertools.count())
    with ExitStack() as stack:

        def scratch(parent: Path | None) -> Path:
            path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="drappello-", dir=parent)))
            # PostgreSQL may run as another user.
            path.chmod(0o711)
            return path

        def start(process: Process) -> None:
            stack.callback(process.stop)
            process.start()

        store, folder, port = scratch(disk), scratch(None), next(ports)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(OWN_VARIABLES)}
        own = {"DRAPPELLO_DATA": str(store / "data"), "DRAPPELLO_LANGUAGE": "en", **(env or {})}
        site = Site(f"http://127.0.0.1:{port}", folder, store / "data", inherited | own)
        if mode == "club":
            site.postgres = Postgres(store / "postgres", folder / "postgres.log", next(ports))
            site.redis = Redis(folder / "redis.log", next(ports))
            site.env |= {"DATABASE_URL": site.postgres.url, "REDIS_URL": site.redis.url}
            site.worker = Process([*PROGRAM, "worker"], folder / "worker.log", env=site.env)
            for process in (site.postgres, site.redis, site.worker):
                start(process)
        site.web = site.serve(port, web_processes)
        start(site.web)
        # A worker that outlived it by a moment would write in the folder that is being removed.
        stack.callback(site.web.kill_children)
        site.await_health()
        yield site
