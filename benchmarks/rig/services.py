"""A throwaway PostgreSQL and Redis, from Debian's packages."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

from benchmarks.rig.processes import Process


class Postgres(Process):
    def __init__(self, data: Path, log: Path, port: int) -> None:
        found = list(Path("/usr/lib/postgresql").glob("*/bin"))
        if not found:
            raise FileNotFoundError("Club mode needs Debian's postgresql and redis-server packages.")
        self.bin = max(found, key=lambda path: float(path.parent.name))
        self.url = f"postgresql://drappello@127.0.0.1:{port}/postgres"
        # PostgreSQL refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        data.mkdir()
        if user:
            shutil.chown(data, user)
        options = ["--auth=trust", "--username=drappello", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(
            [self.bin / "initdb", "-D", data, *options], user=user, cwd=data, check=True, capture_output=True
        )
        super().__init__(
            [self.bin / "postgres", "-D", data, "-h", "127.0.0.1", "-p", port, "-k", ""], log, user=user
        )

    def start(self) -> None:
        super().start()
        self.wait_for(
            lambda: not subprocess.run([self.bin / "pg_isready", "-qd", self.url], check=False).returncode
        )

    def stop(self, how: signal.Signals = signal.SIGQUIT) -> None:
        """SIGQUIT is as abrupt as a crash, but leaves no backend or shared memory behind."""
        super().stop(how)


class Redis(Process):
    """It keeps nothing on disk, so a restart loses every message."""

    def __init__(self, log: Path, port: int) -> None:
        self.url = f"redis://127.0.0.1:{port}/0"
        super().__init__(["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""], log)

    def start(self) -> None:
        super().start()
        self.wait_for(lambda: "Ready to accept connections" in self.output)
