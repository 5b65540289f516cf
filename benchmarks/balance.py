"""How often the bots win each starter and sample mission: `python -m benchmarks.balance`."""

import argparse
import os
import sys
import tempfile
from random import Random
from statistics import mean
from typing import TYPE_CHECKING

import django
from django.core.management import call_command

from battles.simulation import laid_out, play_many
from battles.simulation.records import Scenario
from engine.core.modules import clash
from engine.data.setup import HouseRules

if TYPE_CHECKING:
    from missions.models import Mission

PARTIES = (3, 6)
# The secondaries are drawn afresh for each batch of games.
BATCH = 10


def missions() -> list[tuple["Mission", HouseRules]]:
    """The starter's missions, and then each family's sample with all the modules that can be on together."""
    from accounts.models import User
    from missions.samples import create_sample, samples
    from missions.starter import create_missions
    from rulebook.families import families

    found = [(mission, HouseRules()) for mission in create_missions(None)]
    owner = User.objects.create(username="samples")
    for sample in samples(tuple(module for family in families() for module in family.modules)):
        mission = create_sample(owner, sample)
        family = sample.family.modules
        together = tuple(one for n, one in enumerate(family, 1) if not clash(family[:n]))
        found.append((mission, HouseRules(modules=together)))
    return found


def scenarios(mission: "Mission", rules: HouseRules, size: int, draws: int) -> list[Scenario]:
    """A mission's set-ups for the first `size` of the starter party."""
    from characters.starter import create_party
    from missions.boards.data import board_of
    from missions.services import setup_of

    dice = Random(mission.starter_key)
    party = tuple(one.to_engine(f"pg{n}") for n, one in enumerate(create_party(None)[:size], 1))
    setups = [setup_of(mission, lambda sides: dice.randint(1, sides), party, rules) for _ in range(draws)]
    return [laid_out(setup, board_of(mission)).scenario for setup in setups]


def row(mission: "Mission", rules: HouseRules, games: int, seed: int) -> str:
    cells = []
    for size in PARTIES:
        drawn = scenarios(mission, rules, size, max(1, games // BATCH))
        batches = (play_many(one, seed, range(n * BATCH, (n + 1) * BATCH)) for n, one in enumerate(drawn))
        results = [game for batch in batches for game in batch]
        won, dead = mean(game.won for game in results), mean(len(game.dead) for game in results)
        cells += [f"{won:.0%}", f"{dead:.1f}"]
    modules = f" ({', '.join(rules.modules)})" if rules.modules else ""
    return f"| {mission}{modules} | {' | '.join(cells)} |\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--missions", type=int, nargs="+", help="by their rows in the table; default: all")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DRAPPELLO_DATA=folder, DJANGO_SETTINGS_MODULE="drappello.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        sys.stdout.write("| Mission | 3 PGs win | Dead | 6 PGs win | Dead |\n")
        sys.stdout.write("|---|--:|--:|--:|--:|\n")
        for number, (mission, rules) in enumerate(missions(), 1):
            if not options.missions or number in options.missions:
                sys.stdout.write(row(mission, rules, options.games, options.seed))
                sys.stdout.flush()


if __name__ == "__main__":
    main()
