"""Which of a board's buildings are the mission's, and their rooms and walls."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from battles.simulation.terrain import Mask, Spots, Terrain


class Premises(NamedTuple):
    """A unit inside stands on one of the `rooms`, and comes and goes by one of the `doors` around them.

    `wall` has, for every spot, which of the four walls is the nearest.
    """

    rooms: Mask
    doors: Mask
    wall: Spots


def _premises(terrain: Terrain, index: int) -> Premises:
    outline = terrain.walls[index]
    rooms = terrain.roofs_of(np.arange(len(terrain.walls)) == index)
    if not rooms.any():
        rooms[terrain.nearest(outline.centroid.x, outline.centroid.y)] = True
    walls = np.array([shapely.LineString(ends) for ends in pairwise(outline.exterior.coords)])
    wall = shapely.distance(walls[:, None], shapely.points(terrain.xy)).argmin(axis=0)
    return Premises(rooms, terrain.beside[index] & (terrain.z == 0) & ~rooms, wall)


def premises_of(terrain: Terrain, count: int) -> dict[int, Premises]:
    """So many of the largest, by their numbers in the battle, which go from the smallest up."""
    largest = np.argsort(-shapely.area(terrain.walls), kind="stable")[:count]
    return {number: _premises(terrain, index) for number, index in enumerate(largest[::-1], 1)}
