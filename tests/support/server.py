"""The real `drappello` command, in processes of its own."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import httpx

from tests.support.waiting import eventually

ROOT = Path(__file__).resolve().parents[2]
OWN_VARIABLES = ("DRAPPELLO_", "DJANGO_", "DATABASE_URL", "REDIS_URL")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, **env):
        self.folder = folder
        self.data = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.setup_url = None
        self.program = [sys.executable, str(ROOT / "manage.py")]
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(OWN_VARIABLES)}
        self.env |= {"DRAPPELLO_DATA": str(self.data), "PYTHONIOENCODING": "utf-8", **env}
        self.process = None
        self.worker = None
        self._companions = {}

    @property
    def output(self):
        """All that the server has printed since it last started."""
        return (self.folder / "serve.log").read_text(encoding="utf-8", errors="replace")

    def start(self):
        """Start `serve`, in a club with two processes and a worker, and wait until both are well."""
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        if "REDIS_URL" in self.env:
            options += ["--workers", "2"]
        self.process = self._spawn("serve", *options)
        if "REDIS_URL" in self.env and (self.worker is None or self.worker.poll() is not None):
            self.worker = self._spawn("worker")
        eventually(self._is_up)
        link = re.search(r"https?://\S+/setup/\S+", self.output)
        self.setup_url = link and link.group()
        return self

    def kill(self):
        """Kill `serve` without warning. A club's worker lives on."""
        self.process.kill()
        self.process.wait()

    def close(self):
        for process in filter(None, [self.process, self.worker, *self._companions.values()]):
            process.kill()
            process.wait()

    def command(self, *args, check=True):
        """Run `drappello ARGS` on the same data, and return the CompletedProcess."""
        result = subprocess.run(
            [*self.program, *map(str, args)],
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
            check=False,
        )
        assert not (check and result.returncode), result.stderr
        return result

    def companion(self, module):
        """A Python module that runs on the same data until the server closes, with pipes to talk through."""
        if module not in self._companions:
            self._companions[module] = subprocess.Popen(
                [sys.executable, "-m", module],
                env=self.env | {"DJANGO_SETTINGS_MODULE": "drappello.settings"},
                cwd=ROOT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        return self._companions[module]

    def health(self):
        try:
            return httpx.get(f"{self.url}/healthz", timeout=30, trust_env=False).status_code
        except httpx.TransportError:
            return None

    def _is_up(self):
        assert self.process.poll() is None, self.output
        return self.health() == 200

    def _spawn(self, name, *args):
        with (self.folder / f"{name}.log").open("wb") as log:
            return subprocess.Popen(
                [*self.program, name, *args], env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
