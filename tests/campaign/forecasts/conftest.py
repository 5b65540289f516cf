from random import Random

import pytest

from battles import simulation
from battles.simulation.records import Game
from tests.campaign.world import build


@pytest.fixture
def world(db):
    return build(open_stage=False)


@pytest.fixture
def mission(world):
    return world.planned(1).mission


@pytest.fixture
def oracle(monkeypatch):
    """Instant games, won less often when each character faces more enemies. `strength` tilts them."""

    def play_many(scenario, seed, numbers, *, record=False):
        odds = sum(wave.count for wave in scenario.setup.waves) / len(scenario.setup.party)
        luck = [Random(f"{seed}:{number}").random() for number in numbers]
        play_many.played += len(luck)
        won = [one < play_many.strength - 0.3 * odds for one in luck]
        return [Game(one, 3 * one, 4 + one, () if one else ("pg1",), ()) for one in won]

    play_many.strength, play_many.played = 1.05, 0
    monkeypatch.setattr(simulation, "play_many", play_many)
    return play_many
