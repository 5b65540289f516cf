"""The one drawing of each kind of piece, for the map, the legend and the editor.

Every kind has an outline of its own, so that colour is never needed to tell them apart.
"""

from django.utils.safestring import SafeString

from missions.boards import data
from missions.boards.svg import INK, badge, document, tag, text
from missions.boards.words import Entry, inches, sort_of

# Markers have no size on the table: an outline in pixels, a fill, and the colour of the number.
_MARKERS = {
    "objective": ("M-13 0a13 13 0 1 0 26 0a13 13 0 1 0 -26 0z", "#f2b33d", INK),
    "crate": ("M-11 -11h22v22h-22z", "#a8d5b0", INK),
    "ammunition": ("M0 -15L15 0L0 15L-15 0z", "#ffffff", INK),
    "relic": ("M0 -18L5 -7L17 -6L8 3L11 15L0 9L-11 15L-8 3L-17 -6L-5 -7z", "#c9a6f0", INK),
    "enemy": ("M0 -17L15 10H-15z", "#a3271b", "#ffffff"),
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
        outline, fill, _ink = _MARKERS[piece.kind]
        parts = [tag("path", d=outline, fill=fill, stroke_width=1.5)]
    return tag("g", *parts, stroke=INK, transform=f"translate({piece.x * scale:.1f} {piece.y * scale:.1f})")


def _caption(entry: Entry, scale: float) -> SafeString:
    piece = entry.piece
    if isinstance(piece, data.Zone):
        xs, ys = zip(*piece.points, strict=True)
        x, y = (at * scale for at in piece.inner_point())
        turn = -90 if max(ys) - min(ys) > max(xs) - min(xs) else 0
        colour = _ZONES[piece.side]["stroke"]
        return text(entry.name, x, y, 15, fill=colour, transform=f"rotate({turn} {x:.1f} {y:.1f})")
    x, y, number = piece.x * scale, piece.y * scale, str(entry.number)
    if isinstance(piece, data.Relic) and entry.number == 1:
        caption = SafeString()
    elif piece.kind in _MARKERS:
        caption = text(number, x, y, fill=_MARKERS[piece.kind][2], font_weight="bold")
    elif isinstance(piece, data.Building):
        # Off the centre, which is where a marker on the roof is likely to be.
        left, top = min(piece.corners(), key=sum)
        dx, dy = (left * scale - x) * 0.58, (top * scale - y) * 0.58
        height = text(f"↑{inches(piece.height)}", x - dx, y - dy, 12)
        caption = tag("g", badge(number, x + dx, y + dy, 12), height)
    else:
        caption = badge(number, x, y, 12)
    ring = tag("circle", cx=x, cy=y, r=20, fill="none", stroke=INK, stroke_width=1.5, stroke_dasharray="4 3")
    return tag("g", ring, caption) if piece.secret else caption


def numbered(entry: Entry, scale: float) -> SafeString:
    return tag("g", shape(entry.piece, scale), _caption(entry, scale), data_piece=entry.place)


def symbol(piece: data.Piece) -> SafeString:
    """A small piece of the same sort, centred on the origin."""
    return shape(next(sample for sample in SAMPLES if sort_of(sample) == sort_of(piece)), _ICON_SCALE)


def icon(piece: data.Piece) -> SafeString:
    return document(40, 40, "", tag("g", symbol(piece), transform="translate(20 20)"))
