"""Shortest walks round buildings, over a graph of the corners that see each other."""

from functools import cache, cached_property, lru_cache, partial

import numpy as np
import shapely

from battles.simulation.terrain import Inches, Mask, Spot, Terrain
from engine.modules.terrain_classes import Ground

# Added to the straight distance of a spot that no walk reaches, so that units still get as near as they can.
NO_WAY = 1000.0
_REMEMBERED = 2000
_REMEMBERED_WALK_BYTES = 30 * 2**20

# The classes of ground that are tough, each with the share of its speed that a unit keeps there.
Paces = tuple[tuple[Ground, float], ...]


class Paths:
    """The shortest walks between spots.

    A roof is left and reached by the nearest spot at the foot of its wall. Tough ground makes a walk
    longer, so it may go round that too.
    """

    def __init__(self, terrain: Terrain, paces: Paces = ()) -> None:
        self.terrain, self._paces = terrain, paces
        self.ground: Mask = terrain.z == 0
        self._feet = np.arange(len(terrain.z))
        if self.ground.any():
            for spot in np.flatnonzero(~self.ground):
                self._feet[spot] = terrain.nearest(*terrain.places[spot], self.ground)
        self._ladders: Inches = np.hypot(*(terrain.xy - terrain.xy[self._feet]).T)

        tough = [outline for ground, _pace in paces for outline in terrain.features.outlines(ground)]
        rounded = shapely.get_coordinates(shapely.buffer([*terrain.walls, *tough], 1, join_style="mitre"))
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
        lengths = self.terrain.distances(int(spot))
        for ground, pace in self._paces:
            lengths = lengths + self.terrain.features.depths(int(spot), ground) * (1 / pace - 1)
        return np.where(self.terrain.lines(int(spot))[1], lengths, np.inf)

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
                is_open = self.terrain.lines(here)[1][foot]
                if is_open and not self._paces:
                    break
                straight = self._straight(here)
                lengths = straight[self._corners] + self._from_corners[:, foot]
                if is_open and straight[foot] <= lengths.min() + 0.01:
                    break
                here = int(self._corners[np.argmin(np.where(self._corners == here, np.inf, lengths))])
                route.append(here)
        return [*route, end]


class AirPaths(Paths):
    """Straight over everything, and onto any roof."""

    def _walks(self, spot: Spot) -> Inches:
        return self.terrain.distances(spot)

    def _footing(self, spot: Spot, *, climbing: bool = False) -> Mask:
        return self.terrain.everywhere if climbing else super()._footing(spot)

    def route(self, start: Spot, end: Spot) -> list[Spot]:
        return [start, end]


class Network:
    """A terrain's paths for each way of moving. Only the plain ones are worked out before they are needed."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.plain = Paths(terrain)
        self.slowed = cache(partial(Paths, terrain))

    @cached_property
    def by_air(self) -> Paths:
        return AirPaths(self.terrain)
