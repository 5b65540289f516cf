"""A board, in inches. The origin is the top left corner: x runs right and y runs down.

A piece's x and y are its centre, and its rotation is clockwise, in degrees.
"""

from math import cos, radians, sin
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

if TYPE_CHECKING:
    from shapely import Polygon

    from missions.models import Mission

SMALLEST_SIDE = 12
LARGEST_SIDE = 120
SMALLEST_PIECE = 0.5
TALLEST = 24
MOST_PIECES = 120
MOST_CORNERS = 24
LABEL_LENGTH = 40

Point = tuple[float, float]
Coordinate = Annotated[float, Meta(ge=0, le=LARGEST_SIDE)]
Length = Annotated[float, Meta(ge=SMALLEST_PIECE, le=LARGEST_SIDE)]
Side = Annotated[float, Meta(ge=SMALLEST_SIDE, le=LARGEST_SIDE)]
Label = Annotated[str, Meta(max_length=LABEL_LENGTH, pattern=r"^[^\x00-\x1f\x7f\ufffe\uffff]*\Z")]


class BasePiece(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    label: Label = ""
    secret: bool = False

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Zone(BasePiece, frozen=True, kw_only=True, tag="zone"):
    """Where one side deploys: a polygon whose edges do not cross."""

    side: Literal["party", "enemy"]
    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=3, max_length=MOST_CORNERS)]

    def _polygon(self) -> "Polygon":
        from shapely import Polygon

        return Polygon(self.points)

    def _is_convex(self) -> bool:
        """Most are, and then the server need not load shapely and numpy, which keep 20 MB."""
        edges = zip(self.points, (*self.points[1:], self.points[0]), strict=True)
        sides = [
            (bx - ax) * (y - ay) - (by - ay) * (x - ax)
            for (ax, ay), (bx, by) in edges
            for x, y in self.points
        ]
        count = len(self.points)
        return count * (count - 2) in (sum(side > 0 for side in sides), sum(side < 0 for side in sides))

    def is_simple(self) -> bool:
        if self._is_convex():
            return True
        polygon = self._polygon()
        return polygon.is_valid and polygon.area > 0

    def inner_point(self) -> Point:
        if self._is_convex():
            return fmean(x for x, _y in self.points), fmean(y for _x, y in self.points)
        point = self._polygon().representative_point()
        return point.x, point.y


class Placed(BasePiece, frozen=True, kw_only=True):
    x: Coordinate
    y: Coordinate


class Objective(Placed, frozen=True, kw_only=True, tag="objective"):
    """An objective marker.

    Its number changes with the pieces around it. Its `key` does not, and is given when it is saved.
    """

    key: Annotated[int, Meta(ge=1, le=10**6)] | UnsetType = UNSET


class Crate(Placed, frozen=True, kw_only=True, tag="crate"):
    pass


class Ammunition(Placed, frozen=True, kw_only=True, tag="ammunition"):
    pass


class Relic(Placed, frozen=True, kw_only=True, tag="relic"):
    pass


class Enemy(Placed, frozen=True, kw_only=True, tag="enemy"):
    """Where enemies start; the label says which."""

    secret: bool = True


class Crater(Placed, frozen=True, kw_only=True, tag="crater"):
    diameter: Length = 4


class Block(Placed, frozen=True, kw_only=True):
    """A rectangle: before it is turned, `width` runs along x and `depth` along y."""

    width: Length = 4
    depth: Length = 3
    rotation: Annotated[float, Meta(ge=0, lt=360)] = 0

    def corners(self) -> tuple[Point, ...]:
        c, s = cos(radians(self.rotation)), sin(radians(self.rotation))
        w, d = self.width / 2, self.depth / 2
        return tuple(
            (round(self.x + dx * c - dy * s, 6), round(self.y + dx * s + dy * c, 6))
            for dx, dy in ((-w, -d), (w, -d), (w, d), (-w, d))
        )


class Barricade(Block, frozen=True, kw_only=True, tag="barricade"):
    width: Length = 3
    depth: Length = 0.5


class Building(Block, frozen=True, kw_only=True, tag="building"):
    width: Length = 6
    depth: Length = 4
    height: Annotated[float, Meta(ge=SMALLEST_PIECE, le=TALLEST)] = 3


class Rubble(Block, frozen=True, kw_only=True, tag="rubble"):
    pass


Piece = Zone | Objective | Crate | Ammunition | Relic | Enemy | Crater | Barricade | Building | Rubble


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    """A board that is being edited: it can be drawn, though its pieces may be out of place."""

    width: Side
    depth: Side
    pieces: Annotated[tuple[Piece, ...], Meta(max_length=MOST_PIECES)] = ()

    def count(self, kind: type[BasePiece]) -> int:
        return sum(isinstance(piece, kind) for piece in self.pieces)

    def holds(self, points: tuple[Point, ...]) -> bool:
        return all(0 <= x <= self.width and 0 <= y <= self.depth for x, y in points)

    def fault(self) -> tuple[int, Literal["outside", "tangled"]] | None:
        """The first piece that is out of place, and why. Terrain may overhang, but not its centre."""
        for index, piece in enumerate(self.pieces):
            if not self.holds(piece.points if isinstance(piece, Zone) else ((piece.x, piece.y),)):
                return index, "outside"
            if isinstance(piece, Zone) and not piece.is_simple():
                return index, "tangled"
        return None


class Board(Draft, frozen=True):
    def __post_init__(self) -> None:
        if fault := self.fault():
            raise ValueError(f"pieces[{fault[0]}] is {fault[1]}")


def decode(text: str) -> Board:
    """A board from JSON. Raises `msgspec.DecodeError` or `ValidationError` for anything but a valid one."""
    return msgspec.json.decode(text, type=Board)


def encode(board: Board) -> str:
    """The text for `Mission.board`. From plain data, use `encode(msgspec.convert(data, Board))`."""
    return msgspec.json.encode(board).decode()


def board_of(mission: "Mission") -> Board | None:
    return decode(mission.board) if mission.board else None


def markers_on(board: Board | None) -> dict[str, int]:
    """The mission's numbers that a board settles, by their fields. A kind that it lacks is left out."""
    counts = {"objectives": board.count(Objective), "crates": board.count(Crate)} if board else {}
    return {name: count for name, count in counts.items() if count}
