"""The classes of a board's low pieces, where terrain has classes, and how much of each a line crosses.

A building is solid, and a barricade is a small feature, which does nothing.
"""

from functools import lru_cache
from math import cos, radians, sin

import numpy as np
import shapely
from numpy.typing import NDArray

from engine.modules.terrain_classes import Ground
from missions.boards.data import Crater, Piece, Rubble

CLASSES = {Rubble: Ground.SUBSTANTIAL, Crater: Ground.POOR}
_REMEMBERED = 500
# In place of a zero that would be divided by.
_HAIR = 1e-9

Numbers = NDArray[np.float64]


def _in_rubble(piece: Rubble, start: Numbers, lines: Numbers) -> tuple[Numbers, Numbers]:
    """Where each line enters and leaves, as a share of its length."""
    c, s = cos(radians(piece.rotation)), sin(radians(piece.rotation))
    unturn, half = np.array([[c, -s], [s, c]]), np.array([piece.width, piece.depth]) / 2
    start, lines = start @ unturn, lines @ unturn
    sides = np.array([-half - start, half - start])[:, None] / np.where(lines == 0, _HAIR, lines)
    return sides.min(axis=0).max(axis=1), sides.max(axis=0).min(axis=1)


def _in_crater(piece: Crater, start: Numbers, lines: Numbers) -> tuple[Numbers, Numbers]:
    squares = np.maximum((lines**2).sum(axis=1), _HAIR)
    middle = -(lines @ start) / squares
    half = np.sqrt(np.maximum(middle**2 - (start @ start - (piece.diameter / 2) ** 2) / squares, 0))
    return middle - half, middle + half


def _outline(piece: Rubble | Crater) -> shapely.Polygon:
    if isinstance(piece, Rubble):
        return shapely.Polygon(piece.corners())
    return shapely.Point(piece.x, piece.y).buffer(piece.diameter / 2, cap_style="square")


class Features:
    def __init__(self, pieces: tuple[Piece, ...], xy: Numbers) -> None:
        self._xy = xy
        self._pieces = [piece for piece in pieces if isinstance(piece, Rubble | Crater)]
        ruins = np.array(self.outlines(Ground.SUBSTANTIAL), dtype=object)
        self.inside = np.asarray(shapely.intersects(ruins[:, None], shapely.points(xy)).any(axis=0))
        self.depths = lru_cache(_REMEMBERED)(self._depths)

    def _of(self, ground: Ground) -> list[Rubble | Crater]:
        return [piece for piece in self._pieces if CLASSES[type(piece)] == ground]

    def outlines(self, ground: Ground) -> list[shapely.Polygon]:
        return [_outline(piece) for piece in self._of(ground)]

    def _depths(self, spot: int, ground: Ground) -> Numbers:
        """The inches of that class on the line to every spot."""
        lines, shares = self._xy - self._xy[spot], np.zeros(len(self._xy))
        for piece in self._of(ground):
            start = self._xy[spot] - (piece.x, piece.y)
            enters, leaves = (
                _in_rubble(piece, start, lines)
                if isinstance(piece, Rubble)
                else _in_crater(piece, start, lines)
            )
            shares += np.maximum(np.minimum(leaves, 1) - np.maximum(enters, 0), 0)
        return np.asarray(np.round(np.minimum(shares, 1) * np.hypot(*lines.T), 3))
