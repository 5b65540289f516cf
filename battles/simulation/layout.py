"""A plain layout for whatever a mission's board leaves out."""

from typing import Literal, NamedTuple

from battles.simulation.records import Scenario
from engine.data.setup import Setup
from missions.boards.data import (
    MOST_PIECES,
    Ammunition,
    Barricade,
    Board,
    Building,
    Crate,
    Enemy,
    Objective,
    Piece,
    Zone,
)

PLAIN = Board(
    30,
    22,
    (
        Building(x=11, y=5, width=4, depth=3, height=5),
        Building(x=19, y=17, width=4, depth=3, height=5),
        Barricade(x=9, y=14, rotation=90),
        Barricade(x=21, y=8, rotation=90),
        Ammunition(x=7, y=11),
    ),
)


class LaidOut(NamedTuple):
    """A board with all that a game needs.

    `improvised` if the board, a deployment zone or a marker had to be made up.
    """

    scenario: Scenario
    improvised: bool


def _strip(board: Board, side: Literal["party", "enemy"], *, left: bool) -> Zone:
    near, far = (0, board.width / 6) if left else (board.width * 5 / 6, board.width)
    return Zone(side=side, points=((near, 0), (far, 0), (far, board.depth), (near, board.depth)))


def _zones(board: Board) -> list[Piece]:
    """A side with no zone gets a strip at the end that is further from the other side."""
    zones = [piece for piece in board.pieces if isinstance(piece, Zone)]
    party = [x for zone in zones if zone.side == "party" for x, _ in zone.points]
    enemy = [x for zone in zones if zone.side == "enemy" for x, _ in zone.points]
    enemy += [piece.x for piece in board.pieces if isinstance(piece, Enemy)]
    middle = board.width / 2
    party_left = sum(x - middle for x in party) < 0 if party else sum(x - middle for x in enemy) >= 0
    strips = {"party": _strip(board, "party", left=party_left)}
    strips["enemy"] = _strip(board, "enemy", left=not party_left)
    return [strip for side, strip in strips.items() if all(zone.side != side for zone in zones)]


def _markers(board: Board, kind: type[Objective | Crate], wanted: int, across: float) -> list[Piece]:
    return [
        kind(x=board.width * across, y=board.depth * n / (wanted + 1))
        for n in range(board.count(kind) + 1, wanted + 1)
    ]


def laid_out(setup: Setup, board: Board | None) -> LaidOut:
    given = board or PLAIN
    added = [
        *_zones(given),
        *_markers(given, Objective, setup.objectives, 0.55),
        *_markers(given, Crate, setup.crates, 0.45),
    ]
    pieces = list(given.pieces)
    # On a full board, the last of the scenery makes room.
    scenery = [n for n, piece in enumerate(pieces) if not isinstance(piece, Zone | Objective | Crate)]
    while scenery and len(pieces) + len(added) > MOST_PIECES:
        del pieces[scenery.pop()]
    return LaidOut(Scenario(setup, Board(given.width, given.depth, (*pieces, *added))), bool(added))
