import argparse
import json
import sys
from pathlib import Path

from benchmarks import faults
from benchmarks.faults.full_disk import is_small, on_a_full_disk
from benchmarks.faults.kills import under_fire
from benchmarks.faults.restores import under_restores
from benchmarks.rig import MODES, installed


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.faults", description=faults.__doc__)
    parser.add_argument("--mode", choices=MODES, required=True)
    parser.add_argument("--kills", type=int, default=100, help="of the web process and the worker, in all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, choices=range(1, 11), default=3)
    parser.add_argument("--rounds", type=int, default=2, help="the master ends each battle after this many")
    parser.add_argument("--port", type=int, help="the first of three ports (default: any that are free)")
    parser.add_argument("--fill", type=Path, metavar="FOLDER", help="in place of kills, fill this small disk")
    parser.add_argument("--restore", type=int, metavar="MB", help="kill restores of a database this large")
    given = parser.parse_args()
    if given.restore is not None and not (given.mode == "laptop" and 1 <= given.restore <= 1000):
        parser.error("--restore needs --mode laptop, and from 1 to 1000 MB")
    if given.fill and not is_small(given.fill):
        parser.error("--fill needs a folder on a disk of 512 MB at most, such as a tmpfs")
    return given


def _tell(progress: str) -> None:
    sys.stderr.write(progress + "\n")


def main() -> None:
    given = _arguments()
    with installed(given.mode, first_port=given.port, disk=given.fill) as site:
        if given.fill:
            report = on_a_full_disk(site, given.fill, seed=given.seed)
        elif given.restore:
            report = under_restores(site, megabytes=given.restore, kills=given.kills, seed=given.seed)
        else:
            report = under_fire(
                site, kills=given.kills, seed=given.seed, tables=given.tables, rounds=given.rounds, tell=_tell
            )
        if report["problems"]:
            for log in sorted(site.folder.glob("*.log")):
                _tell(f"--- The end of {log.name}\n{log.read_text(errors='replace')[-5000:]}")
    sys.stdout.write(json.dumps({"mode": given.mode, "seed": given.seed, **report}) + "\n")
    sys.exit(bool(report["problems"]))


if __name__ == "__main__":
    main()
