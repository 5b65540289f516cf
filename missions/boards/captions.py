"""What is written on the table: each piece's number or name, kept clear of the markers and of each other.

A caption with no room on its piece stands beside it, at the end of a line. One with no room at all is left
to the legend.
"""

from collections.abc import Iterator
from itertools import chain
from math import dist

from django.utils.safestring import SafeString

from missions.boards import shapes
from missions.boards.data import Block, Building, Crater, Point, Relic, Zone
from missions.boards.labels import Box, Room, around, box_of
from missions.boards.svg import INK, badge, tag, text
from missions.boards.words import Entry, inches

_MARKER_SIZE, _TERRAIN_SIZE, _ZONE_SIZE = 14, 12, 15
_ZONE_STEPS = 12
# How far a caption moves to keep off a building's walls.
_NUDGE = 12


def _beside(words: str, piece: Point, box: Box, size: float) -> SafeString:
    line = tag("path", d=f"M{piece[0]:.1f} {piece[1]:.1f}L{box.x:.1f} {box.y:.1f}", stroke=INK)
    return tag("g", line, badge(words, box.x, box.y, size))


def _within(box: Box, outline: list[Point]) -> bool:
    """Whether the box's corners are all inside the polygon."""

    def inside(x: float, y: float) -> bool:
        edges = zip(outline, [*outline[1:], outline[0]], strict=True)
        crossed = ((a, b) for a, b in edges if (a[1] > y) != (b[1] > y))
        return sum(x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in crossed) % 2 == 1

    return all(inside(*corner) for corner in box.corners())


def _bounds(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs), max(ys) - min(ys))


class Captions:
    """Takes the markers' room at once. Each caption then takes its own, in the order asked."""

    def __init__(self, shown: list[Entry], scale: float, room: Room) -> None:
        self._scale, self._room = scale, room
        pieces = [entry.piece for entry in shown]
        self._markers = [box for piece in pieces if (box := shapes.marker_box(piece, scale))]
        self._terrain = [_bounds(self._outline(one)) for one in pieces if isinstance(one, Block | Crater)]
        for box in self._markers:
            room.take(box)

    def _outline(self, piece: Block | Crater | Zone) -> list[Point]:
        if isinstance(piece, Crater):
            left, right, top, bottom = (
                at + piece.diameter * n for at in (piece.x, piece.y) for n in (-0.4, 0.4)
            )
            points: tuple[Point, ...] = (left, top), (right, top), (right, bottom), (left, bottom)
        else:
            points = piece.points if isinstance(piece, Zone) else piece.corners()
        return [(x * self._scale, y * self._scale) for x, y in points]

    def of(self, entry: Entry) -> SafeString:
        piece = entry.piece
        if isinstance(piece, Zone):
            return self._of_zone(piece, entry.name)
        if isinstance(piece, Building):
            return self._of_building(piece, str(entry.number))
        if isinstance(piece, Block | Crater):
            return self._on_terrain(piece, str(entry.number), (piece.x * self._scale, piece.y * self._scale))
        return SafeString() if isinstance(piece, Relic) and entry.number == 1 else self._of_marker(entry)

    def _of_marker(self, entry: Entry) -> SafeString:
        own, number = shapes.marker_box(entry.piece, self._scale), entry.mark
        assert own
        wanted = box_of(number, own.x, own.y, _MARKER_SIZE)
        if sum(wanted.overlaps(marker) for marker in self._markers) == 1:
            self._room.take(wanted)
            return text(number, own.x, own.y, fill=shapes.ink_of(entry.piece), font_weight="bold")
        box = self._room.take_first(around(wanted))
        return _beside(number, (own.x, own.y), box, _MARKER_SIZE) if box else SafeString()

    def _on_terrain(self, piece: Block | Crater, words: str, spot: Point) -> SafeString:
        wanted, outline = box_of(words, *spot, _TERRAIN_SIZE), self._outline(piece)
        reach = dist(outline[0], outline[2]) / 2
        box = None
        if isinstance(piece, Building):
            box = self._room.take_first(around(wanted, _NUDGE), lambda box: _within(box, outline))
        box = box or self._room.take_first(
            around(wanted, reach), lambda box: box == wanted or _within(Box(box.x, box.y, 0, 0), outline)
        )
        if box:
            return badge(words, box.x, box.y, _TERRAIN_SIZE)
        box = self._room.take_first(around(wanted))
        return _beside(words, spot, box, _TERRAIN_SIZE) if box else SafeString()

    def _of_building(self, piece: Building, number: str) -> SafeString:
        # Off the centre, which is where a marker on the roof is likely to be.
        x, y = piece.x * self._scale, piece.y * self._scale
        left, top = min(self._outline(piece), key=sum)
        dx, dy = (left - x) * 0.58, (top - y) * 0.58
        return tag(
            "g",
            self._on_terrain(piece, number, (x + dx, y + dy)),
            self._on_terrain(piece, f"↑{inches(piece.height)}", (x - dx, y - dy)),
        )

    def _in_zone(self, wanted: Box, outline: list[Point]) -> Iterator[Box]:
        """Places across a zone, nearest first, lying along it before across it."""
        bounds, steps = _bounds(outline), [n / _ZONE_STEPS - 0.5 for n in range(1, _ZONE_STEPS)]
        grid = [(bounds.x + dx * bounds.width, bounds.y + dy * bounds.height) for dx in steps for dy in steps]
        spots = sorted([wanted[:2], *grid], key=lambda spot: dist(spot, wanted[:2]))
        ways = [wanted.turned(), wanted] if bounds.height > bounds.width else [wanted, wanted.turned()]
        return (way.at(spot) for way in ways for spot in spots)

    def _of_zone(self, zone: Zone, name: str) -> SafeString:
        x, y = (at * self._scale for at in zone.inner_point())
        wanted, outline = box_of(name, x, y, _ZONE_SIZE), self._outline(zone)

        def is_clear(box: Box) -> bool:
            return not any(map(box.overlaps, self._terrain)) and _within(box, outline)

        if box := self._room.take_first(self._in_zone(wanted, outline), is_clear):
            caption = text(name, box.x, box.y, _ZONE_SIZE, fill=shapes.ink_of(zone))
        elif box := self._room.take_first(self._in_zone(wanted, outline), lambda box: _within(box, outline)):
            caption = badge(name, box.x, box.y, _ZONE_SIZE, fill=shapes.ink_of(zone))
        else:
            ways = chain.from_iterable(zip(around(wanted), around(wanted.turned()), strict=True))
            if not (box := self._room.take_first(ways)):
                return SafeString()
            caption = badge(name, box.x, box.y, _ZONE_SIZE, fill=shapes.ink_of(zone))
        turn = 0 if box.width == wanted.width else -90
        return tag("g", caption, transform=f"rotate({turn} {box.x:.1f} {box.y:.1f})")
