"""How often the bots win each starter mission: `python -m benchmarks.balance`."""

import argparse
import os
import sys
import tempfile
import time
from random import Random
from statistics import mean

import django
from django.core.management import call_command

from battles.simulation import laid_out, play_many
from battles.simulation.records import Scenario

PARTIES = (3, 6)
# The secondaries are drawn afresh for each batch of games.
BATCH = 10


def scenarios(number: int, size: int, draws: int) -> tuple[str, list[Scenario]]:
    """A starter mission's name, and its set-ups for the first `size` of the starter party."""
    from characters.starter import create_party
    from missions.boards.data import board_of
    from missions.services import setup_of
    from missions.starter import create_missions

    mission, dice = create_missions(None)[number - 1], Random(number)
    party = tuple(one.to_engine(f"pg{n}") for n, one in enumerate(create_party(None)[:size], 1))
    setups = [setup_of(mission, lambda sides: dice.randint(1, sides), party) for _ in range(draws)]
    return mission.name, [laid_out(setup, board_of(mission)).scenario for setup in setups]


def row(number: int, games: int, seed: int) -> str:
    cells = []
    for size in PARTIES:
        name, drawn = scenarios(number, size, max(1, games // BATCH))
        began = time.process_time()
        batches = (play_many(one, seed, range(n * BATCH, (n + 1) * BATCH)) for n, one in enumerate(drawn))
        played = [game for batch in batches for game in batch]
        speed = len(played) / (time.process_time() - began)
        won, dead = mean(game.won for game in played), mean(len(game.dead) for game in played)
        cells += [f"{won:.0%}", f"{dead:.1f}"]
    return f"| {number}. {name} | {' | '.join(cells)} | {speed:.1f} |\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--missions", type=int, nargs="+", choices=range(1, 9), default=range(1, 9))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DRAPPELLO_DATA=folder, DJANGO_SETTINGS_MODULE="drappello.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        sys.stdout.write("| Mission | 3 PGs win | Dead | 6 PGs win | Dead | Games a second, 6 PGs |\n")
        sys.stdout.write("|---|--:|--:|--:|--:|--:|\n")
        for number in options.missions:
            sys.stdout.write(row(number, options.games, options.seed))
            sys.stdout.flush()


if __name__ == "__main__":
    main()
