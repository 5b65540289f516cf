"""Where markers go. All are on whole inches, which are quick to measure."""

from collections.abc import Callable
from math import dist
from random import Random

import shapely

from engine.modules.open_missions.contest import Primary
from missions.boards.data import Point, Zone
from skirmish.data import Site, Size

MARGIN = 2
APART = 4
# How far the objectives between two bases are from both zones (SCORE-3), and a base from any other marker.
NO_MANS_LAND, BY_A_BASE = 4, 2


class Ground:
    def __init__(self, size: Size, party: Zone, enemy: Zone, random: Random) -> None:
        self.size, self.random = size, random
        self.width, self.depth = size.sides
        self.centre: Point = (self.width // 2, self.depth // 2)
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

    def _take_nearest(self, point: Point, wish: Callable[[Point], bool], apart: float = APART) -> Point:
        spots = sorted(self.spots, key=lambda spot: dist(spot, point))
        free = (spot for spot in spots if all(dist(spot, other) >= apart for other in self._taken))
        self._taken.append(next(filter(wish, free)))
        return self._taken[-1]

    def _opposite(self, spot: Point) -> Point:
        return self.width - spot[0], self.depth - spot[1]

    def _between(self, spot: Point, least: float = 3) -> bool:
        return min(self.from_party(spot), self.from_enemy(spot)) >= least

    def _in_no_mans_land(self, spot: Point) -> bool:
        return self._between(spot, NO_MANS_LAND)

    def _near(self, point: Point, least: float, most: float) -> Callable[[Point], bool]:
        return lambda spot: least <= dist(spot, point) <= most

    def _middle(self, primary: Primary | None) -> dict[Site, Point]:
        """The objectives that both sides fight over are fair to both, and the relic has the centre."""
        if primary in (Primary.CRUSADE, Primary.BASES):
            centre = self._take_nearest(self.centre, self._in_no_mans_land)
            flank = self._take(self._in_no_mans_land, self._near(centre, 6, self.depth / 2))
            other = self._take_nearest(self._opposite(flank), self._in_no_mans_land)
            return {Site.CENTRE: centre, Site.FLANK: flank, Site.OTHER_FLANK: other}
        if primary == Primary.RELIC:
            self._taken.append(self.centre)
            centre = self._take_nearest(self.centre, self._between)
        else:
            centre = self._take(self._near(self.centre, 0, 1.5))
        return {
            Site.CENTRE: centre,
            Site.FLANK: self._take(self._between, self._near(centre, 6, self.depth / 2)),
        }

    def _bases(self) -> dict[Site, Point]:
        """Off the middle of each zone, where the map has its name."""
        middle = self.enemy.centroid.x, self.enemy.centroid.y
        theirs = self._take_nearest(
            middle, lambda at: dist(at, middle) >= APART and not self.from_enemy(at), BY_A_BASE
        )
        own = self._take_nearest(self._opposite(theirs), lambda at: not self.from_party(at), BY_A_BASE)
        return {Site.HOME_BASE: own, Site.ENEMY_BASE: theirs}

    def sites(self, primary: Primary | None) -> dict[Site, Point]:
        sites = self._middle(primary)
        aside = self._near(sites[Site.CENTRE], 6, self.depth / 2)
        sites |= {
            Site.FAR: self._take(lambda spot: 1 <= self.from_enemy(spot) <= 3, aside),
            Site.NEAR_CRATE: self._take(lambda spot: 4 <= self.from_party(spot) <= 7, self._between, aside),
            Site.FAR_CRATE: self._take(lambda spot: 4 <= self.from_enemy(spot) <= 7, self._between, aside),
        }
        if primary == Primary.CRUSADE:
            sites[Site.NEAR] = self._take_nearest(
                self._opposite(sites[Site.FAR]), lambda at: self._between(at, 1)
            )
        return sites | self._bases() if primary == Primary.BASES else sites

    def ammunition(self) -> Point:
        middle = self._near(self.centre, 0, self.depth / 2)
        return self._take(lambda spot: 2 <= self.from_party(spot) <= 6, middle)

    def enemy_start(self) -> Point:
        inside = self.enemy.buffer(-1)
        return self._take(lambda spot: bool(inside.intersects(shapely.Point(spot))))
