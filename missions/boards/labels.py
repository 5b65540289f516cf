"""Finding room on a map for its labels, in pixels from the table's top left corner."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil, cos, floor, sin, tau
from typing import NamedTuple

from missions.boards.data import Point

# Of the font's size. The digits and the average letter of any font that a map is set in are narrower.
LETTER_WIDTH = 0.6
_STEP = 8
_FARTHEST = 240
# Past this, a label has one try. It bounds the time that a heap of pieces on one spot can take.
_MOST_MISSES = 30_000


class Box(NamedTuple):
    """A rectangle about its centre."""

    x: float
    y: float
    width: float
    height: float

    def at(self, point: Point) -> "Box":
        return Box(*point, self.width, self.height)

    def turned(self) -> "Box":
        return Box(self.x, self.y, self.height, self.width)

    def corners(self) -> list[Point]:
        return [
            (self.x + dx * self.width, self.y + dy * self.height) for dx in (-0.5, 0.5) for dy in (-0.5, 0.5)
        ]

    def overlaps(self, other: "Box") -> bool:
        across, down = abs(self.x - other.x), abs(self.y - other.y)
        return 2 * across < self.width + other.width and 2 * down < self.height + other.height


def box_of(words: str, x: float, y: float, size: float) -> Box:
    """The room that words need. An arrow counts twice, since it may come from a wider font."""
    return Box(x, y, (len(words) + words.count("↑")) * size * LETTER_WIDTH + 4, size + 3)


def around(box: Box, farthest: float = _FARTHEST) -> Iterator[Box]:
    """The box where it is, and then ever farther away."""
    yield box
    for radius in range(_STEP // 2, int(min(farthest, _FARTHEST)) + 1, _STEP):
        turns = min(24, ceil(tau * radius / _STEP / 4) * 4)
        for turn in range(turns):
            angle = tau * turn / turns
            yield box.at((box.x + radius * cos(angle), box.y + radius * sin(angle)))


class Room:
    """What is still free of a drawing. Each row is a number, with a bit for each pixel taken."""

    def __init__(self, bounds: Box) -> None:
        self._left, self._top = bounds.corners()[0]
        self._width, self._rows = floor(bounds.width), [0] * floor(bounds.height)
        self._misses = 0

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        x, y = box.x - self._left, box.y - self._top
        across, down = box.width / 2, box.height / 2
        return floor(x - across), floor(y - down), ceil(x + across), ceil(y + down)

    def _is_free(self, box: Box) -> bool:
        left, top, right, bottom = self._pixels(box)
        if left < 0 or top < 0 or right > self._width or bottom > len(self._rows):
            return False
        bits = (1 << right) - (1 << left)
        return not any(row & bits for row in self._rows[top:bottom])

    def take(self, box: Box) -> None:
        left, top, right, bottom = self._pixels(box)
        bits = (1 << max(right, 0)) - (1 << max(left, 0))
        for row in range(max(top, 0), min(bottom, len(self._rows))):
            self._rows[row] |= bits

    def take_first(self, candidates: Iterable[Box], suits: Callable[[Box], bool] | None = None) -> Box | None:
        for box in candidates:
            if self._is_free(box) and (suits is None or suits(box)):
                self.take(box)
                return box
            self._misses += 1
            if self._misses > _MOST_MISSES:
                break
        return None
