"""The set-up map, as self-contained SVG."""

import textwrap
from collections.abc import Container, Iterator
from math import ceil
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from missions.boards import shapes
from missions.boards.captions import Captions
from missions.boards.data import Block, Crater, Draft, Objective, Piece, Point, Relic, Zone
from missions.boards.labels import Box, Room, box_of
from missions.boards.measures import marks, measures
from missions.boards.svg import FAINT, GRID, INK, PAPER, badge, document, tag, text
from missions.boards.words import NAMES, Entry, entries, inches, size, sort_of

WIDTH = 600
MARGIN = 32
LINE = 22
LETTERS_TO_A_LINE = 44
_ALONG_A_TAPE = (0.33, 0.42, 0.5, 0.25, 0.58, 0.66, 0.75, 0.85)


def _scale(board: Draft) -> float:
    return (WIDTH - 2 * MARGIN) / max(board.width, board.depth)


def _ruler(board: Draft, scale: float, room: Room) -> SafeString:
    width, depth = board.width * scale, board.depth * scale
    step = 2 if scale > 15 else 4 if scale > 8 else 10
    grid, ticks, numbers = "", "", []
    for n in range(int(board.width) + 1):
        grid += f"M{n * scale:.1f} 0V{depth:.1f}"
        ticks += f"M{n * scale:.1f} 0v{-4 if n % step else -8}"
        numbers += [] if n % step else [(str(n), n * scale, -18.0)]
    for n in range(int(board.depth) + 1):
        grid += f"M0 {n * scale:.1f}H{width:.1f}"
        ticks += f"M0 {n * scale:.1f}h{-4 if n % step else -8}"
        numbers += [] if n % step else [(str(n), -20.0 if n < 100 else -17.0, n * scale)]
    return tag(
        "g",
        tag("path", d=grid, stroke=GRID, stroke_width=0.7),
        tag("path", d=ticks, stroke=INK),
        tag("rect", width=width, height=depth, fill="none", stroke=INK, stroke_width=1.5),
        *(text(*number, fill=FAINT) for number in numbers if room.take_first([box_of(*number, 14)])),
    )


def _nearest_edges(board: Draft, piece: Objective | Relic) -> Point:
    return 0 if piece.x <= board.width / 2 else board.width, 0 if piece.y <= board.depth / 2 else board.depth


def _tape(board: Draft, piece: Objective | Relic, scale: float) -> SafeString:
    """Lines to the two nearest edges."""
    side, end = _nearest_edges(board, piece)
    path = f"M{side * scale:.1f} {piece.y * scale:.1f}H{piece.x * scale:.1f}V{end * scale:.1f}"
    return tag("path", d=path, fill="none", stroke=FAINT, stroke_dasharray="2 3")


def _lengths(board: Draft, piece: Objective | Relic, scale: float, room: Room) -> Iterator[SafeString]:
    """The length of each tape, wherever there is room along it. The legend has them all."""
    x, y = piece.x, piece.y
    side, end = _nearest_edges(board, piece)
    for across, down in ((side - x, 0.0), (0.0, end - y)):
        length = abs(across + down)
        spots = (((x + across * n) * scale, (y + down * n) * scale) for n in _ALONG_A_TAPE)
        boxes = (box_of(inches(length), *spot, 14) for spot in spots)
        if length * scale > 70 and (box := room.take_first(boxes)):
            yield badge(inches(length), box.x, box.y)


def _layer(piece: Piece) -> tuple[int, float]:
    """Zones lie under terrain, large terrain under small, and markers on top."""
    if isinstance(piece, Block):
        return 1, -piece.width * piece.depth
    if isinstance(piece, Crater):
        return 1, -(piece.diameter**2)
    return 0 if isinstance(piece, Zone) else 2, 0


def _table(board: Draft, shown: list[Entry], *, measured: bool) -> SafeString:
    scale = _scale(board)
    room = Room(Box(board.width * scale / 2, _depth(board) / 2 - MARGIN, WIDTH, _depth(board)))
    captions = Captions(shown, scale, room)
    ruler = _ruler(board, scale, room)
    pieces = [entry.piece for entry in shown] if measured else []
    taped = [piece for piece in pieces if isinstance(piece, Objective | Relic)]
    dots = [Box(x * scale, y * scale, 10, 10) for piece in pieces for x, y in marks(board, piece)]
    for dot in dots:
        room.take(dot)

    stacked = sorted(shown, key=lambda entry: _layer(entry.piece))
    zones, terrain, markers = ([one for one in stacked if _layer(one.piece)[0] == n] for n in range(3))

    def captioned(some: list[Entry]) -> list[SafeString]:
        return [tag("g", captions.of(entry), data_piece=entry.place) for entry in some]

    # The smallest pieces have the least room for a caption, so they choose first.
    labels = captioned([*markers, *reversed(terrain), *zones])
    labels += [length for piece in taped for length in _lengths(board, piece, scale, room)]
    return tag(
        "g",
        ruler,
        *(shapes.on_the_table(entry, scale) for entry in [*zones, *terrain]),
        *(_tape(board, piece, scale) for piece in taped),
        *(tag("circle", cx=dot.x, cy=dot.y, r=4, fill=PAPER, stroke=INK, stroke_width=2) for dot in dots),
        *(shapes.on_the_table(entry, scale) for entry in markers),
        # A caption's line passes under those that were placed before it.
        *reversed(labels),
        transform=f"translate({(WIDTH - board.width * scale) / 2:.1f} {MARGIN})",
        data_scale=f"{scale:.4f}",
    )


def _row(board: Draft, entry: Entry) -> tuple[list[SafeString], int]:
    """One piece's lines of the legend, and how tall they are."""
    lines = [(line, "bold") for line in textwrap.wrap(entry.title, LETTERS_TO_A_LINE)]
    lines += [(line, "normal") for line in measures(board, entry.piece)]
    parts = [
        tag("path", d=f"M16 0H{WIDTH - 16}", stroke=GRID),
        tag("g", shapes.symbol(entry.piece), transform="translate(34 28)"),
    ]
    for n, (line, weight) in enumerate(lines):
        parts.append(text(line, 64, 18 + n * LINE, 18, text_anchor="start", font_weight=weight))
    return parts, 14 + len(lines) * LINE


def _legend(board: Draft, shown: list[Entry], top: int, columns: int) -> tuple[list[SafeString], int]:
    heading = _("Board of %(size)s") % {"size": size(board.width, board.depth)}
    parts = [text(heading, 16, top, 20, text_anchor="start", font_weight="bold")]
    note = _("Measure from the edges, to a piece's centre or to the corners marked with a dot.")
    for line in textwrap.wrap(note, 64 * columns):
        top += LINE
        parts.append(text(line, 16, top + 2, 16, text_anchor="start", fill=FAINT))
    rows = [_row(board, entry) for entry in shown]
    total, done = sum(height for _row_parts, height in rows), 0
    bottoms = [top + LINE] * columns
    for row, height in rows:
        column = (done + height // 2) * columns // total
        parts.append(tag("g", *row, transform=f"translate({column * WIDTH} {bottoms[column]})"))
        bottoms[column] += height
        done += height
    return parts, max(bottoms) + 4


def _depth(board: Draft) -> int:
    return ceil(board.depth * _scale(board)) + 2 * MARGIN


def _title(board: Draft) -> str:
    return _("Set-up map, %(size)s") % {"size": size(board.width, board.depth)}


class Visible(NamedTuple):
    """All that a map is drawn from: the empty table, and the pieces that its reader may see."""

    table: Draft
    pieces: list[Entry]


def visible(board: Draft, *, secrets: bool, revealed: Container[str] = ()) -> Visible:
    """`revealed` has the keys of a battle's markers, which are no longer secret if they were."""
    known = (entry.in_the_open() if entry.key in revealed else entry for entry in entries(board))
    # A piece's place on the board would tell how many secret ones come before it.
    shown = [Entry(0, entry.piece, entry.number) for entry in known if secrets or not entry.piece.secret]
    return Visible(Draft(board.width, board.depth, ()), shown)


def draw(board: Draft, *, secrets: bool, columns: int = 1) -> SafeString:
    """The map with its legend. One column of legend suits a phone, and two fill a sheet of paper."""
    return draw_visible(visible(board, secrets=secrets), columns)


def draw_visible(seen: Visible, columns: int = 1) -> SafeString:
    board, shown = seen
    legend, height = _legend(board, shown, _depth(board) * columns, columns)
    spoken = ". ".join(f"{entry.title}. {'. '.join(measures(board, entry.piece))}" for entry in shown)
    table = tag("g", _table(board, shown, measured=True), transform=f"scale({columns})")
    return document(WIDTH * columns, height, _title(board), tag("desc", spoken), table, *legend)


def draw_canvas(board: Draft) -> SafeString:
    """The table alone, for the editor. Each piece's groups have its place in `pieces` as `data-piece`."""
    return document(WIDTH, _depth(board), _title(board), _table(board, entries(board), measured=False))


def draw_glance(seen: Visible) -> SafeString:
    """The table alone, to be read from across a room."""
    board, shown = seen
    return document(WIDTH, _depth(board), _title(board), _table(board, shown, measured=False))


def key_to(seen: Visible) -> list[tuple[SafeString, object]]:
    """The symbol and name of each sort of piece on a map. Zones are named on the map itself."""
    sorts = {sort_of(entry.piece): entry.piece for entry in seen.pieces if not isinstance(entry.piece, Zone)}
    return [(shapes.icon(piece), NAMES[sort]) for sort, piece in sorts.items()]
