"""Playing a scenario. Shapely is loaded only when the first game is played."""

from battles.simulation.records import Game, Omitted, Scenario, Unsimulated
from engine.data.goals import GoalKind
from engine.modules.open_missions.primaries import as_played


def play(scenario: Scenario, seed: int, *, record: bool = False) -> Game:
    """Plays game number 0 of that seed."""
    return play_many(scenario, seed, range(1), record=record)[0]


def play_many(scenario: Scenario, seed: int, numbers: range, *, record: bool = False) -> list[Game]:
    """Plays the numbered games.

    Each game has dice of its own, so any split of the numbers gives the same games.
    """
    from battles.simulation.loop import Match

    return [Match(scenario, f"{seed} {number}", record=record).play() for number in numbers]


def unsimulated(scenario: Scenario) -> list[Unsimulated]:
    setup = scenario.setup
    goals = (as_played(goal, setup) if goal.primary else goal for goal in setup.goals)
    judged = [goal for goal in goals if goal.task.kind == GoalKind.MASTER and not goal.replaced_by]
    personal = [held.card for sheet in setup.party for held in sheet.rules if held.card]
    texts = dict.fromkeys(card.name for card in (*setup.deck, *personal) if not card.effects)
    return [
        *(Unsimulated(Omitted.GOAL, goal.name, goal.primary) for goal in judged),
        *(Unsimulated(Omitted.CARD, name) for name in texts),
    ]
