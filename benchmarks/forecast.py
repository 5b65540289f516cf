"""A forecast of the first starter mission, through the real `serve`: `python -m benchmarks.forecast`."""

import argparse
import json
import sys
import time

from benchmarks.rig import Client, installed
from benchmarks.rig.processes import until

# About as often as a live page hears of a batch.
LOOK_SECONDS = 0.5


def measure(games: int = 400) -> dict[str, float]:
    """Both figures run from the tap, with no forecast worker started yet, while the page is watched."""
    with installed("laptop") as site:
        master = Client.first_account(site.url, site.setup_path())
        campaign = master.write("campaigns/", starter=True)["id"]
        [(mission,)] = site.query("SELECT mission_id FROM campaign_plannedmission WHERE position = 1")
        path = f"/campaigns/{campaign}/forecasts/{mission}/"
        master.page(path)

        began = time.perf_counter()
        master.submit(path, games=games, seed=1)
        until(lambda: 'id="win"' in master.page(path), "a first estimate")
        first = time.perf_counter() - began
        until(lambda: _has_ended(master, path), "the last game")
        seconds = time.perf_counter() - began
    return {
        "forecast_games_per_second": round(games / seconds, 1),
        "forecast_first_estimate_s": round(first, 2),
    }


def _has_ended(master: Client, path: str) -> bool:
    if "<progress" not in master.page(path):
        return True
    time.sleep(LOOK_SECONDS)
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    sys.stdout.write(json.dumps(measure(parser.parse_args().games)) + "\n")


if __name__ == "__main__":
    main()
