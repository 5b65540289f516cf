"""Shortest walks round buildings, over a graph of the corners that see each other."""

from functools import lru_cache

import numpy as np
import shapely

from battles.simulation.terrain import Inches, Mask, Spot, Terrain

# Added to the straight distance of a spot that no walk reaches, so that units still get as near as they can.
NO_WAY = 1000.0
_REMEMBERED = 2000
_REMEMBERED_WALK_BYTES = 30 * 2**20


class Paths:
    """The shortest walks between spots.

    A roof is left and reached by the nearest spot at the foot of its wall.
    """

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.ground: Mask = terrain.z == 0
        self._feet = np.arange(len(terrain.z))
        if self.ground.any():
            for spot in np.flatnonzero(~self.ground):
                self._feet[spot] = terrain.nearest(*terrain.places[spot], self.ground)
        self._ladders: Inches = np.hypot(*(terrain.xy - terrain.xy[self._feet]).T)

        rounded = shapely.get_coordinates(shapely.buffer(terrain.walls, 1, join_style="mitre"))
        self._corners = np.array(sorted({terrain.nearest(x, y, self.ground) for x, y in rounded}), dtype=int)
        legs = np.array([self._straight(corner) for corner in self._corners]).reshape(-1, len(terrain.z))
        between = legs[:, self._corners]
        for n in range(len(between)):
            between = np.minimum(between, between[:, [n]] + between[[n]])
        self._from_corners = np.array([(row[:, None] + legs).min(axis=0) for row in between]).reshape(
            legs.shape
        )
        walks: int = _REMEMBERED_WALK_BYTES // self._ladders.nbytes
        self.walks = lru_cache(walks)(self._walks)
        self.footing = lru_cache(_REMEMBERED)(self._footing)

    def _straight(self, spot: Spot) -> Inches:
        return np.where(self.terrain.lines(int(spot))[1], self.terrain.distances(int(spot)), np.inf)

    def _walks(self, spot: Spot) -> Inches:
        """The length of the walk to every spot."""
        straight = self._straight(self._feet[spot])
        round_corners = (straight[self._corners, None] + self._from_corners).min(axis=0, initial=np.inf)
        walks = np.minimum(straight, round_corners)[self._feet] + self._ladders + self._ladders[spot]
        direct = self.terrain.distances(spot)
        walks = np.where(self.terrain.same_roof(spot), direct, walks)
        return np.where(np.isinf(walks), direct + NO_WAY, walks)

    def _footing(self, spot: Spot, *, climbing: bool = False) -> Mask:
        """Only a unit that starts beside a building can climb it."""
        terrain = self.terrain
        roofs = terrain.roofs_of(terrain.beside[:, spot]) if climbing else terrain.same_roof(spot)
        return self.ground | roofs

    def reachable(self, spot: Spot, inches: float, *, climbing: bool = False) -> Mask:
        return (self.walks(spot) <= inches + 0.01) & self.footing(spot, climbing=climbing)

    def route(self, start: Spot, end: Spot) -> list[Spot]:
        """The two ends, and the corners in between."""
        route, here, foot = [start], int(self._feet[start]), int(self._feet[end])
        if not self.terrain.same_roof(start)[end]:
            for _ in self._corners:
                if self.terrain.lines(here)[1][foot]:
                    break
                lengths = self._straight(here)[self._corners] + self._from_corners[:, foot]
                here = int(self._corners[np.argmin(np.where(self._corners == here, np.inf, lengths))])
                route.append(here)
        return [*route, end]
