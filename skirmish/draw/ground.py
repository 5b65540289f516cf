"""Where markers go. All are on whole inches, which are quick to measure."""

from collections.abc import Callable
from math import dist
from random import Random

import shapely

from missions.boards.data import Zone
from missions.boards.geometry import Point
from skirmish.data import Site, Size

MARGIN = 2
APART = 4


class Ground:
    def __init__(self, size: Size, party: Zone, enemy: Zone, random: Random) -> None:
        self.size, self.random = size, random
        self.width, self.depth = size.sides
        self.party, self.enemy = shapely.Polygon(party.points), shapely.Polygon(enemy.points)
        self.spots: list[Point] = [
            (x, y)
            for x in range(MARGIN, self.width - MARGIN + 1)
            for y in range(MARGIN, self.depth - MARGIN + 1)
        ]
        random.shuffle(self.spots)
        self._taken: list[Point] = []

    def from_party(self, spot: Point) -> float:
        return float(self.party.distance(shapely.Point(spot)))

    def from_enemy(self, spot: Point) -> float:
        return float(self.enemy.distance(shapely.Point(spot)))

    def _take(self, *wishes: Callable[[Point], bool]) -> Point:
        """A free spot that meets every wish. If there is none, the last wishes are given up."""
        free = (spot for spot in self.spots if all(dist(spot, other) >= APART for other in self._taken))
        spot = next((spot for spot in free if all(wish(spot) for wish in wishes)), None)
        if spot is None:
            return self._take(*wishes[:-1])
        self._taken.append(spot)
        return spot

    def _between(self, spot: Point) -> bool:
        return min(self.from_party(spot), self.from_enemy(spot)) >= 3

    def _near(self, point: Point, least: float, most: float) -> Callable[[Point], bool]:
        return lambda spot: least <= dist(spot, point) <= most

    def sites(self) -> dict[Site, Point]:
        centre = self._take(self._near((self.width / 2, self.depth / 2), 0, 1.5))
        aside = self._near(centre, 6, self.depth / 2)
        return {
            Site.CENTRE: centre,
            Site.FLANK: self._take(self._between, aside),
            Site.FAR: self._take(lambda spot: 1 <= self.from_enemy(spot) <= 3, aside),
            Site.NEAR_CRATE: self._take(lambda spot: 4 <= self.from_party(spot) <= 7, self._between, aside),
            Site.FAR_CRATE: self._take(lambda spot: 4 <= self.from_enemy(spot) <= 7, self._between, aside),
        }

    def ammunition(self) -> Point:
        middle = self._near((self.width / 2, self.depth / 2), 0, self.depth / 2)
        return self._take(lambda spot: 2 <= self.from_party(spot) <= 6, middle)

    def enemy_start(self) -> Point:
        inside = self.enemy.buffer(-1)
        return self._take(lambda spot: bool(inside.intersects(shapely.Point(spot))))
