"""The table in docs/playing/skirmish.md: `python -m tests.skirmish.balance [GAMES] [30x22|44x30]`."""

# ruff: noqa: T201

import os
import sys
from collections import Counter
from statistics import median

import django


def main(games="60", size="30x22"):
    from battles.simulation.games import play
    from battles.simulation.records import Scenario
    from skirmish.content import ready_made
    from skirmish.data import Choices, Difficulty, Size
    from skirmish.services import plan_for

    drawn, solved = Counter(), Counter()
    for key, squad in ready_made().items():
        cells = []
        for difficulty in Difficulty:
            wins, rounds = 0, []
            for seed in range(int(games)):
                plan = plan_for(Choices(squad.lineup(), difficulty, Size(size)), seed)
                game = play(Scenario(plan.setup, plan.board), seed)
                drawn.update(goal.key for goal in plan.setup.goals)
                solved.update(game.done)
                wins += len(game.done) == len(plan.setup.goals)
                rounds.append(game.rounds)
            cells.append(f"{wins / int(games):.0%} ({median(rounds):g})")
        print(f"| {key} | {' | '.join(cells)} |", flush=True)
    print(", ".join(f"{card} {solved[card] / count:.0%}" for card, count in sorted(drawn.items())))


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    main(*sys.argv[1:])
