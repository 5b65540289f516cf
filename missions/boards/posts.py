"""Where enemies start, for players who have no master to place them."""

from msgspec.structs import replace

from engine.names import likeness
from missions.boards.data import Draft, Enemy, Piece


def _opened(piece: Piece, names: list[str]) -> Piece:
    if not isinstance(piece, Enemy) or not piece.secret:
        return piece
    name = max(names, key=lambda one: likeness(piece.label, one), default="")
    # The rest of a label is the master's own note.
    if likeness(piece.label, name):
        return replace(piece, secret=False, label=name)
    return piece if piece.label else replace(piece, secret=False)


def with_posts_of(board: Draft, names: list[str]) -> Draft:
    """The board with the places of these enemies in the open, and those that name nobody."""
    return replace(board, pieces=tuple(_opened(piece, names) for piece in board.pieces))
