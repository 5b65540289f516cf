"""How to find a piece's place on the real table, with a tape."""

from django.utils.translation import gettext as _

from missions.boards.data import Block, Building, Crater, Draft, Piece, Point, Zone
from missions.boards.words import inches, size


def _from_edges(board: Draft, point: Point) -> str:
    x, y = point
    across = _("%(length)s from the left") if x <= board.width / 2 else _("%(length)s from the right")
    down = _("%(length)s from the top") if y <= board.depth / 2 else _("%(length)s from the bottom")
    return " · ".join(
        wording % {"length": inches(min(at, side - at))}
        for wording, at, side in ((across, x, board.width), (down, y, board.depth))
    )


def _strip(board: Draft, zone: Zone) -> str:
    xs, ys = zip(*zone.points, strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    if set(zone.points) != {(left, top), (right, top), (right, bottom), (left, bottom)}:
        return ""
    match left == 0, top == 0, right == board.width, bottom == board.depth:
        case True, True, False, True:
            return _("Within %(length)s of the left edge") % {"length": inches(right)}
        case False, True, True, True:
            return _("Within %(length)s of the right edge") % {"length": inches(right - left)}
        case True, True, True, False:
            return _("Within %(length)s of the top edge") % {"length": inches(bottom)}
        case True, False, True, True:
            return _("Within %(length)s of the bottom edge") % {"length": inches(bottom - top)}
    return ""


def marks(board: Draft, piece: Piece) -> tuple[Point, ...]:
    """The corners that the tape is taken to. With none, a piece is measured to its centre."""
    if isinstance(piece, Zone):
        inner = (at for at in piece.points if at[0] not in (0, board.width) or at[1] not in (0, board.depth))
        return () if _strip(board, piece) else tuple(inner)
    if not isinstance(piece, Block) or not board.holds(piece.corners()):
        return ()
    corners = piece.corners()
    outward = (1 if piece.x <= board.width / 2 else -1, 1 if piece.y <= board.depth / 2 else -1)
    nearest = min(range(4), key=lambda n: corners[n][0] * outward[0] + corners[n][1] * outward[1])
    if piece.rotation % 90 == 0:
        return (corners[nearest],)
    along_the_longer_side = nearest ^ 1 if piece.width >= piece.depth else 3 - nearest
    return corners[nearest], corners[along_the_longer_side]


def _dimensions(piece: Piece) -> list[str]:
    if isinstance(piece, Crater):
        return [_("%(length)s across") % {"length": inches(piece.diameter)}]
    if not isinstance(piece, Block):
        return []
    sides = (piece.depth, piece.width) if piece.rotation % 180 == 90 else (piece.width, piece.depth)
    parts = [size(*sides)]
    if isinstance(piece, Building):
        parts.append(_("%(length)s high") % {"length": inches(piece.height)})
    if piece.rotation % 90:
        parts.append(_("turned %(angle)s°") % {"angle": round(piece.rotation)})
    return [" · ".join(parts)]


def measures(board: Draft, piece: Piece) -> list[str]:
    corners = [_("Corner: %(place)s") % {"place": _from_edges(board, at)} for at in marks(board, piece)]
    if isinstance(piece, Zone):
        return corners or [_strip(board, piece) or _("Between the corners of the board, as drawn")]
    centre = _("Centre: %(place)s") % {"place": _from_edges(board, (piece.x, piece.y))}
    return _dimensions(piece) + (corners or [centre])
