"""A laptop's figures, as one JSON object: `make bench`. See docs/developing/performance.md."""

import argparse
import json
import sys
from random import Random

from benchmarks import evening, floor, forecast, ratios, taps
from benchmarks.figures import Size
from benchmarks.long_work import __main__ as long_work
from benchmarks.rig import Client, Table, installed
from benchmarks.rig.table import Json


def say(text: str) -> None:
    sys.stderr.write(f"{text}\n")


def measure(size: Size, first_port: int | None = None) -> Json:
    with installed("laptop", first_port=first_port, env=floor.ENV | {"DRAPPELLO_LANGUAGE": "it"}) as site:
        master = Client.first_account(site.url, site.setup_path())
        say("Playing a stage on seven screens")
        figures = evening.measure(site, Table(master, Random(1)), most_taps=size.most_taps)
        say("Timing single requests")
        timed = ratios.measure(master, size)
        say("Costing a tap")
        timed |= taps.measure(site, master, size.costed_taps)
    return timed | figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, help="the port to use (default: any free one)")
    port, size = parser.parse_args().port, Size()
    figures = measure(size, port)
    say("Running a forecast")
    figures |= forecast.measure(size.games)
    say("Doing long work beside a table")
    sys.stdout.write(json.dumps(figures | long_work.measure(size)) + "\n")


if __name__ == "__main__":
    main()
