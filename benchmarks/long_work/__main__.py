"""Long work beside a table that plays on: `python -m benchmarks.long_work`.

See docs/developing/performance.md.
"""

import argparse
import json
import sys
from random import Random

from benchmarks.figures import Size
from benchmarks.long_work.watch import Watch
from benchmarks.long_work.works import Master, works
from benchmarks.ratios import Duel
from benchmarks.rig import Client, Table, installed
from benchmarks.rig.table import Json


def measure(size: Size) -> Json:
    each = {}
    with installed("laptop", env={"DRAPPELLO_LANGUAGE": "it"}) as site:
        client = Client.first_account(site.url, site.setup_path())
        watch = Watch(site.web.pid, Duel(Table(client, Random(1)), entries=0))
        for name, work in works(Master(site, client), size):
            each[name] = watch.during(work)
            sys.stderr.write(f"  {name}: {each[name]}\n")
    return {
        "long_work_slowest_tap_ms": max(one["slowest_tap_ms"] for one in each.values()),
        "long_work_largest_process_mb": max(one["largest_process_mb"] for one in each.values()),
        "long_work": each,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stages", type=int, default=Size().archive_stages, help="of the long campaign")
    sys.stdout.write(json.dumps(measure(Size(archive_stages=parser.parse_args().stages))) + "\n")


if __name__ == "__main__":
    main()
