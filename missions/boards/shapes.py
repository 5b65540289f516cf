"""The one drawing of each kind of piece, for the map, the legend and the editor.

Every kind has an outline of its own, so that colour is never needed to tell them apart.
"""

from django.utils.safestring import SafeString

from missions.boards import data
from missions.boards.labels import Box
from missions.boards.svg import INK, document, tag
from missions.boards.words import Entry, sort_of

# Markers have no size on the table: an outline in pixels, a fill, the colour of the number, and its reach.
_MARKERS = {
    "objective": ("M-13 0a13 13 0 1 0 26 0a13 13 0 1 0 -26 0z", "#f2b33d", INK, 13),
    "crate": ("M-11 -11h22v22h-22z", "#a8d5b0", INK, 11),
    "ammunition": ("M0 -15L15 0L0 15L-15 0z", "#ffffff", INK, 15),
    "relic": ("M0 -18L5 -7L17 -6L8 3L11 15L0 9L-11 15L-8 3L-17 -6L-5 -7z", "#c9a6f0", INK, 18),
    "enemy": ("M0 -17L15 10H-15z", "#a3271b", "#ffffff", 17),
}
_BLOCKS: dict[str, dict[str, str | float]] = {
    "building": {"fill": "#b9bcc4", "stroke_width": 3},
    "barricade": {"fill": "#3d3428", "stroke_width": 1},
    "rubble": {"fill": "#ddcfb2", "stroke_width": 1.5, "stroke_dasharray": "2 3"},
}
_ZONES: dict[str, dict[str, str | float]] = {
    "party": {"fill": "#2a66b0", "stroke": "#1d4c86"},
    "enemy": {"fill": "#c2412f", "stroke": "#a3271b", "stroke_dasharray": "8 5"},
}
_STONES = ((-0.3, -0.25), (0.28, -0.2), (-0.22, 0.28), (0.32, 0.26))
_SQUARE = ((-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0))
_ICON_SCALE = 12
_RING = 20
SAMPLES: tuple[data.Piece, ...] = (
    data.Objective(x=0, y=0),
    data.Crate(x=0, y=0),
    data.Ammunition(x=0, y=0),
    data.Relic(x=0, y=0),
    data.Enemy(x=0, y=0),
    data.Barricade(x=0, y=0, width=2.5),
    data.Building(x=0, y=0, width=2.2, depth=1.8),
    data.Crater(x=0, y=0, diameter=2.2),
    data.Rubble(x=0, y=0, width=2.4, depth=2),
    data.Zone(side="party", points=_SQUARE),
    data.Zone(side="enemy", points=_SQUARE),
)


def _block(piece: data.Block, scale: float) -> list[SafeString]:
    w, d = piece.width * scale, piece.depth * scale
    parts = [tag("rect", x=-w / 2, y=-d / 2, width=w, height=d, **_BLOCKS[piece.kind])]
    if isinstance(piece, data.Rubble):
        stones = "".join(f"M{x * w:.1f} {y * d - 3:.1f}l4 6h-8z" for x, y in _STONES)
        parts.append(tag("path", d=stones, fill="#6f6248", stroke="none"))
    return [tag("g", *parts, transform=f"rotate({piece.rotation:g})")]


def shape(piece: data.Piece, scale: float) -> SafeString:
    if isinstance(piece, data.Zone):
        points = " ".join(f"{x * scale:.1f},{y * scale:.1f}" for x, y in piece.points)
        return tag("polygon", points=points, fill_opacity=0.16, stroke_width=2, **_ZONES[piece.side])
    if isinstance(piece, data.Block):
        parts = _block(piece, scale)
    elif isinstance(piece, data.Crater):
        radius = piece.diameter * scale / 2
        parts = [tag("circle", r=radius, fill="#d9d0bd"), tag("circle", r=radius * 0.62, fill="#b0a48b")]
    else:
        outline, fill, _ink, _reach = _MARKERS[piece.kind]
        parts = [tag("path", d=outline, fill=fill, stroke_width=1.5)]
    return tag("g", *parts, stroke=INK, transform=f"translate({piece.x * scale:.1f} {piece.y * scale:.1f})")


def marker_box(piece: data.Piece, scale: float) -> Box | None:
    """The room that a marker takes, with the ring of a secret one. Terrain and zones have none."""
    if isinstance(piece, data.Zone) or piece.kind not in _MARKERS:
        return None
    side = 2 * (_RING if piece.secret else _MARKERS[piece.kind][3]) + 2
    return Box(piece.x * scale, piece.y * scale, side, side)


def ink_of(piece: data.Piece) -> str:
    """The colour of a zone's name, or of a marker's number."""
    return str(_ZONES[piece.side]["stroke"]) if isinstance(piece, data.Zone) else _MARKERS[piece.kind][2]


def on_the_table(entry: Entry, scale: float) -> SafeString:
    piece, parts = entry.piece, [shape(entry.piece, scale)]
    if piece.secret and not isinstance(piece, data.Zone):
        look = {"fill": "none", "stroke": INK, "stroke_dasharray": "4 3"}
        parts.append(tag("circle", cx=piece.x * scale, cy=piece.y * scale, r=_RING, stroke_width=1.5, **look))
    return tag("g", *parts, data_piece=entry.place)


def symbol(piece: data.Piece) -> SafeString:
    """A small piece of the same sort, centred on the origin."""
    return shape(next(sample for sample in SAMPLES if sort_of(sample) == sort_of(piece)), _ICON_SCALE)


def icon(piece: data.Piece) -> SafeString:
    return document(40, 40, "", tag("g", symbol(piece), transform="translate(20 20)"))
