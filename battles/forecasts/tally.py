"""What many games add up to. Tallies are whole numbers, so they can be summed in any order."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import sqrt
from typing import NamedTuple, TypeVar

from msgspec import Struct

from battles.simulation.records import Game

Z_95 = 1.959964

K = TypeVar("K")


class Chance(NamedTuple):
    """A share of the games, within its 95% Wilson interval."""

    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, times: int, games: int) -> "Chance":
        rate, weight = times / games, Z_95**2 / games
        middle = (rate + weight / 2) / (1 + weight)
        reach = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
        return cls(rate, max(0.0, middle - reach), min(1.0, middle + reach))


def _sum(first: Mapping[K, int], second: Mapping[K, int]) -> dict[K, int]:
    return dict(Counter(first) + Counter(second))


class Tally(Struct, frozen=True):
    """The totals of many games.

    `points` and `rounds` count the games that ended with so many, and `deaths` go by a PG's key.
    """

    games: int = 0
    wins: int = 0
    points: dict[int, int] = {}
    rounds: dict[int, int] = {}
    deaths: dict[str, int] = {}

    @classmethod
    def of(cls, games: Iterable[Game]) -> "Tally":
        each = (
            cls(1, int(game.won), {game.points: 1}, {game.rounds: 1}, dict.fromkeys(game.dead, 1))
            for game in games
        )
        return sum(each, cls())

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.games + other.games,
            self.wins + other.wins,
            _sum(self.points, other.points),
            _sum(self.rounds, other.rounds),
            _sum(self.deaths, other.deaths),
        )

    @property
    def win(self) -> Chance:
        return Chance.of(self.wins, self.games)

    def death(self, key: str) -> Chance:
        return Chance.of(self.deaths.get(key, 0), self.games)

    @property
    def mean_points(self) -> float:
        return sum(points * times for points, times in self.points.items()) / self.games

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * times for rounds, times in self.rounds.items()) / self.games
