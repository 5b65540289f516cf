"""Terrain comes in pairs, opposite each other about the centre, so that neither side is favoured.

Every piece is convex and a lane away from the others and from the edges: no part of the board is shut off.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

import shapely
from msgspec.structs import replace

from missions.boards.data import Barricade, Building, Crater, Point, Rubble
from skirmish.data import Size
from skirmish.draw.ground import Ground

Terrain = Barricade | Building | Crater | Rubble

LANE = 2
ROUND_A_MARKER = 1.5
# Pairs of buildings, of craters or rubble, and of barricades.
_PAIRS = {Size.SMALL: (1, 1, 2), Size.LARGE: (2, 2, 3)}


def _building(random: Random) -> Terrain:
    width, depth = random.choice(((4, 3), (3, 4), (4, 4), (5, 3), (3, 5)))
    return Building(x=0, y=0, width=width, depth=depth, height=random.choice((3, 5)))


def _rough(random: Random) -> Terrain:
    return random.choice((Crater(x=0, y=0, diameter=3), Rubble(x=0, y=0, width=3, depth=2)))


def _barricade(ground: Ground) -> Terrain:
    """Across the line of advance."""
    own, theirs = ground.party.centroid, ground.enemy.centroid
    return Barricade(x=0, y=0, rotation=90 if abs(own.x - theirs.x) > abs(own.y - theirs.y) else 0)


def outline(piece: Terrain) -> shapely.Polygon:
    if isinstance(piece, Crater):
        return shapely.Point(piece.x, piece.y).buffer(piece.diameter / 2)
    return shapely.Polygon(piece.corners())


def _at(piece: Terrain, spot: Point) -> Terrain:
    """With what the tape is taken to on the spot: a crater's centre, or a block's corner."""
    left, top = (0, 0) if isinstance(piece, Crater) else min(piece.corners())
    return replace(piece, x=spot[0] - left, y=spot[1] - top)


def _wanted(ground: Ground) -> Iterator[tuple[Terrain, Callable[[float], bool]]]:
    """Each pair, and how far from the nearer zone it may be. The largest choose first."""
    buildings, rough, barricades = _PAIRS[ground.size]
    for _ in range(buildings):
        yield _building(ground.random), lambda gap: gap >= 1
    # Followers who are ordered into cover need some close to home.
    yield _barricade(ground), lambda gap: 0 < gap <= 3
    for _ in range(barricades - 1):
        yield _barricade(ground), lambda gap: gap >= 2
    for _ in range(rough):
        yield _rough(ground.random), lambda gap: gap > 0


def draw_terrain(ground: Ground, markers: Sequence[Point]) -> list[Terrain]:
    """Places the terrain. A pair that has no room is left out."""
    room = shapely.box(LANE, LANE, ground.width - LANE, ground.depth - LANE)
    zones, marked = ground.party.union(ground.enemy), shapely.MultiPoint(markers)
    pieces: list[Terrain] = []
    outlines: list[shapely.Polygon] = []
    for wanted, may_be in _wanted(ground):
        for spot in ground.spots:
            piece = _at(wanted, spot)
            shape = outline(piece)
            if not (room.covers(shape) and may_be(zones.distance(shape))):
                continue
            twin = replace(piece, x=ground.width - piece.x, y=ground.depth - piece.y)
            other = outline(twin)
            clear = min(marked.distance(shape), marked.distance(other)) >= ROUND_A_MARKER
            if clear and all(shape.distance(placed) >= LANE for placed in (other, *outlines)):
                pieces += piece, twin
                outlines += shape, other
                break
    return pieces
