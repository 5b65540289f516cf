"""A board as spots about an inch apart: how high each is, and what can be seen from it.

A unit stands on one spot, on a base an inch wide. Queries answer for every spot at once, and are memoised.
"""

from functools import lru_cache
from math import dist, hypot, sqrt

import numpy as np
import shapely
from numpy.typing import NDArray

from battles.simulation.features import Features
from engine.modules.terrain_classes import SEEN_THROUGH, Ground
from missions.boards.data import Barricade, Board, Building, Crater, Rubble

Spot = int
Spots = NDArray[np.intp]
Mask = NDArray[np.bool_]
Inches = NDArray[np.float64]

BASE = 1
# Between the centres of two bases, and from the centre of one to a marker, when they are 1" apart.
CONTACT = BASE + 1.01
AT_HAND = BASE / 2 + 1.01
VERTICAL_REACH = 5
HIGH_GROUND = 5
MOST_SPOTS = 4000
# An answer has a value for each spot: one byte in a mask, and eight in a distance.
_REMEMBERED = 2000
_REMEMBERED_DISTANCES = 250
_SHADOW_LENGTH = 10_000


def _shapes(shapes: list[shapely.Polygon]) -> NDArray[np.object_]:
    array = np.array(shapes, dtype=object)
    shapely.prepare(array)
    return array


class Terrain:
    """Buildings block sight and paths, and have flat roofs. The rest is low: it only gives cover.

    If it is `classed`, enough rubble blocks sight too.
    """

    def __init__(self, board: Board, *, classed: bool = False) -> None:
        self.classed = classed
        buildings = [piece for piece in board.pieces if isinstance(piece, Building)]
        self._corners = np.array([piece.corners() for piece in buildings]).reshape(-1, 4, 2)
        self._heights = np.array([piece.height for piece in buildings], dtype=float)
        self.walls = _shapes([shapely.Polygon(piece.corners()) for piece in buildings])
        barricades = _shapes([shapely.Polygon(p.corners()) for p in board.pieces if isinstance(p, Barricade)])
        rough = [shapely.Polygon(piece.corners()) for piece in board.pieces if isinstance(piece, Rubble)]
        rough += [
            shapely.Point(p.x, p.y).buffer(p.diameter / 2) for p in board.pieces if isinstance(p, Crater)
        ]
        self._rough = _shapes(rough)

        self.xy = self._standing_room(board, barricades)
        self.features = Features(board.pieces if classed else (), self.xy)
        points = shapely.points(self.xy)
        self._inside: Mask = shapely.intersects(self.walls[:, None], points)
        self.z: Inches = (self._inside * self._heights[:, None]).max(axis=0, initial=0)
        self.beside: Mask = shapely.dwithin(self.walls[:, None], points, AT_HAND)
        self._in_rough: Mask = shapely.intersects(self._rough[:, None], points)
        self.places: list[tuple[float, float]] = [(x, y) for x, y in self.xy.tolist()]
        self.heights: list[float] = self.z.tolist()
        self.high: Spots = np.flatnonzero(self.z >= HIGH_GROUND)
        self.everywhere: Mask = np.ones(len(self.z), dtype=bool)
        # A line that grazes a building hides half of the base behind it.
        screens = np.concatenate([barricades, self._rough, shapely.buffer(self.walls, BASE * 0.45)])
        behind = shapely.dwithin(screens[:, None], points, AT_HAND) & (self.z == 0)
        # Every line to a spot inside a screen crosses it, so none has to be drawn.
        self._in_a_screen: Mask = (behind & shapely.contains_properly(screens[:, None], points)).any(axis=0)
        which, screened = np.nonzero(behind & ~self._in_a_screen)
        self._screened, self._line_of = np.unique(screened, return_inverse=True)
        self._screens = screens[which]
        self.shelters: Mask = behind[: len(barricades)].any(axis=0) | (
            self.beside.any(axis=0) & (self.z == 0)
        )

        remember = lru_cache(_REMEMBERED)
        self.distances = lru_cache(_REMEMBERED_DISTANCES)(self._distances)
        self.lines = remember(self._lines)
        self.hidden_from = remember(self._hidden_from)
        self.around = remember(self._around)
        self.cover_from = remember(self._cover_from)
        self.view_of = remember(self._view_of)
        remember_pairs = lru_cache(_REMEMBERED * 25)
        self.gap = remember_pairs(self._gap)
        self.touching = remember_pairs(self._touching)
        self.rough_between = remember_pairs(self._rough_between)

    def _standing_room(self, board: Board, barricades: NDArray[np.object_]) -> Inches:
        step = max(1, sqrt(board.width * board.depth / MOST_SPOTS))
        xs, ys = np.meshgrid(np.arange(0, board.width + 0.01, step), np.arange(0, board.depth + 0.01, step))
        xy = np.column_stack([xs.ravel(), ys.ravel()]).astype(float)
        points = shapely.points(xy)
        on_a_roof = shapely.intersects(self.walls[:, None], points).any(axis=0)
        cramped = shapely.dwithin(self.walls[:, None], points, BASE * 0.49).any(axis=0)
        cramped |= shapely.intersects(barricades[:, None], points).any(axis=0)
        room = on_a_roof | ~cramped
        return xy[room] if room.any() else xy

    def nearest(self, x: float, y: float, among: Mask | None = None) -> Spot:
        away = np.hypot(self.xy[:, 0] - x, self.xy[:, 1] - y)
        return int(np.argmin(away if among is None else away + ~among * 1e6))

    def within(self, points: tuple[tuple[float, float], ...]) -> Mask:
        return shapely.intersects_xy(shapely.Polygon(points), self.xy[:, 0], self.xy[:, 1])

    def roofs_of(self, buildings: Mask) -> Mask:
        return np.asarray(self._inside[buildings].any(axis=0))

    def same_roof(self, spot: Spot) -> Mask:
        return self.roofs_of(self._inside[:, spot])

    def detour(self, start: Spot, by: Spot, end: Spot) -> float:
        return dist(self.places[start], self.places[by]) + dist(self.places[by], self.places[end])

    def _gap(self, one: Spot, other: Spot) -> float:
        """From base to base, as a range is measured."""
        across = dist(self.places[one], self.places[other])
        return max(0, hypot(across, self.heights[one] - self.heights[other]) - BASE)

    def _touching(self, one: Spot, other: Spot, reach: float = CONTACT) -> bool:
        """Within 1" across and 5" vertically, with no wall in between."""
        near = dist(self.places[one], self.places[other]) <= reach
        level = abs(self.heights[one] - self.heights[other]) <= VERTICAL_REACH
        return near and level and bool(self.seen_from(other)[one])

    def _around(self, spot: Spot, reach: float = CONTACT) -> Mask:
        level = np.abs(self.z - self.z[spot]) <= VERTICAL_REACH
        return np.asarray((self.distances(spot) <= reach) & level & self.seen_from(spot))

    def _cover_from(self, spot: Spot) -> Mask:
        return self.hidden_from(spot) | ~self.seen_from(spot)

    def _view_of(self, spot: Spot, inches: float) -> Mask:
        return self.seen_from(spot) & (self.distances(spot) <= inches + BASE)

    def seen_from(self, spot: Spot) -> Mask:
        return self.lines(spot)[0]

    def _distances(self, spot: Spot) -> Inches:
        x, y = self.places[spot]
        return np.hypot(self.xy[:, 0] - x, self.xy[:, 1] - y)

    def _towards_buildings(self, spot: Spot) -> Mask:
        """For each building, the spots in the direction of a circle round it. It can hide no others."""
        centres = self._corners.mean(axis=1)
        radii = np.hypot(*(self._corners[:, 0] - centres).T) + 0.01
        ahead, (x, y) = centres - self.xy[spot], (self.xy - self.xy[spot]).T
        tangents = (ahead**2).sum(axis=1) - radii**2
        along = ahead[:, [0]] * x + ahead[:, [1]] * y
        within = along >= np.sqrt(np.abs(tangents))[:, None] * self.distances(spot)
        return np.asarray(within | (tangents <= 0)[:, None])

    def _lines(self, spot: Spot) -> tuple[Mask, Mask]:
        """The spots that can be seen from this one, and those with no building at all in between."""
        eye = self.xy[spot]
        far = eye + (self._corners - eye) * _SHADOW_LENGTH
        shadows = shapely.convex_hull(shapely.linestrings(np.concatenate([self._corners, far], axis=1)))
        shapely.prepare(shadows)
        behind = self._towards_buildings(spot)
        buildings, spots = np.nonzero(behind)
        behind[buildings, spots] = shapely.intersects_xy(np.asarray(shadows)[buildings], *self.xy[spots].T)
        # A building hides nobody who stands on it, and nobody from a line that is above it halfway along.
        tall = self._heights[:, None] > (self.z + self.z[spot]) / 2
        blocks = behind & tall & ~self._inside & ~self._inside[:, [spot]]
        seen = ~blocks.any(axis=0)
        if self.classed:
            seen &= self.features.depths(spot, Ground.SUBSTANTIAL) <= SEEN_THROUGH[Ground.SUBSTANTIAL]
        return np.asarray(seen), np.asarray(~behind.any(axis=0))

    def _hidden_from(self, spot: Spot) -> Mask:
        """The spots that are half hidden: close behind something, in rough ground, or on a higher roof."""
        ends = self.xy[self._screened]
        lines = shapely.linestrings(np.stack([np.broadcast_to(self.xy[spot], ends.shape), ends], axis=1))
        crossed = shapely.intersects(self._screens, np.asarray(lines)[self._line_of])
        hidden: Mask = (self.z > self.z[spot]) | self._in_a_screen
        hidden[self._screened[self._line_of[crossed]]] = True
        return hidden

    def rough_along(self, route: list[Spot]) -> bool:
        """Whether a walk touches a crater or rubble."""
        line = shapely.LineString([self.places[spot] for spot in route])
        return bool(shapely.intersects(self._rough, line).any())

    def _rough_between(self, one: Spot, other: Spot) -> bool:
        """Whether a crater or rubble parts the two. It does not part those who both stand in it."""
        line = shapely.LineString([self.places[one], self.places[other]])
        shared = self._in_rough[:, one] & self._in_rough[:, other]
        return bool((shapely.intersects(self._rough, line) & ~shared).any())
