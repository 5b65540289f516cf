"""Terrain on paper: barricades that fold, and everything else flat and true to size."""

from collections.abc import Iterator
from itertools import product
from math import ceil

from django.utils.translation import gettext as _

from missions.boards.data import Barricade, Block, Building, Crater
from missions.boards.words import Entry, inches, size
from missions.printing.kit.paper import Paper
from missions.printing.kit.pieces import Footprint, Notice, Piece, Wall

MOST_TILES = 6
# A board gives a barricade no height. This one hides half of a standee.
WALL_HEIGHT = 0.7
# A deeper barricade is a footprint with a wall to stand on it.
_DEEPEST_BASE = 2


def _sides(piece: Block | Crater) -> tuple[float, float]:
    return (piece.diameter, piece.diameter) if isinstance(piece, Crater) else (piece.width, piece.depth)


def _lines(piece: Block | Crater) -> list[str]:
    across = size(*_sides(piece))
    if isinstance(piece, Crater):
        across = _("%(length)s across") % {"length": inches(piece.diameter)}
    if isinstance(piece, Building):
        return [across, _("%(length)s high") % {"length": inches(piece.height)}]
    return [across] if isinstance(piece, Barricade) else [across, _("flat ground")]


def _footprint(title: str, piece: Block | Crater, paper: Paper) -> Iterator[Piece]:
    """In as few equal tiles as the paper allows, which are laid edge to edge."""
    (width, depth), lines = _sides(piece), _lines(piece)
    ways = [(ceil(width / across), ceil(depth / down)) for across, down in (paper.room, paper.room[::-1])]
    columns, rows = min(ways, key=lambda way: way[0] * way[1])
    if (tiles := columns * rows) > MOST_TILES:
        yield Notice(3, 1.5, title, [*lines, _("Too large to print: mark it out with string or books.")])
        return
    for n, (row, column) in enumerate(product(range(rows), range(columns)), 1):
        part = [_("Part %(number)s of %(count)s") % {"number": n, "count": tiles}] * (tiles > 1)
        yield Footprint(
            width / columns, depth / rows, piece.kind, title, [*lines, *part], columns, rows, column, row
        )


def _barricade(title: str, piece: Barricade, paper: Paper) -> Iterator[Piece]:
    """Its two tabs cover its footprint. A long one comes in lengths that each stand alone."""
    base, length = sorted(_sides(piece))
    if base > _DEEPEST_BASE:
        yield from _footprint(title, piece, paper)
        base = 1
    parts = ceil(length / max(paper.room))
    for n in range(1, parts + 1):
        name = f"{title} · {n}/{parts}" if parts > 1 else title
        yield Wall(length / parts, 2 * WALL_HEIGHT + base, base / 2, name)


def terrain_pieces(entry: Entry, paper: Paper) -> Iterator[Piece]:
    if isinstance(entry.piece, Barricade):
        yield from _barricade(entry.title, entry.piece, paper)
    elif isinstance(entry.piece, Block | Crater):
        yield from _footprint(entry.title, entry.piece, paper)
