"""A plain layout for whatever a mission's board leaves out."""

from itertools import product
from math import dist
from typing import Literal, NamedTuple

from battles.simulation.records import Scenario
from engine.data.setup import Setup
from engine.modules.buildings.town import BUILDINGS, COUNTS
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
    Placed,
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

    `improvised` if the board, a deployment zone, a marker or a building had to be made up.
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


def buildings_wanted(setup: Setup) -> int:
    on = BUILDINGS in setup.house_rules.modules
    return sum(count.read(setup.traits) for count in COUNTS.values()) if on else 0


def _buildings(board: Board, wanted: int, markers: list[Piece]) -> list[Piece]:
    """Each goes where there is most room, away from the board's edges."""
    taken = [(piece.x, piece.y) for piece in (*board.pieces, *markers) if isinstance(piece, Placed)]
    shares = (0.25, 0.375, 0.5, 0.625, 0.75)
    sites = [(board.width * across, board.depth * down) for across, down in product(shares, shares)]
    built: list[Piece] = []
    for _ in range(wanted - board.count(Building)):
        x, y = max(sites, key=lambda site: min((dist(site, other) for other in taken), default=0))
        taken.append((x, y))
        built.append(Building(x=x, y=y, width=min(4, board.width / 8), depth=min(3, board.depth / 8)))
    return built


def laid_out(setup: Setup, board: Board | None) -> LaidOut:
    given = board or PLAIN
    added = [
        *_zones(given),
        *_markers(given, Objective, setup.objectives, 0.55),
        *_markers(given, Crate, setup.crates, 0.45),
    ]
    if wanted := buildings_wanted(setup):
        added += _buildings(given, wanted, added)
    pieces = list(given.pieces)
    needed = [n for n, piece in enumerate(pieces) if isinstance(piece, Building)][:wanted]
    # On a full board, the last of the scenery makes room.
    scenery = [n for n, piece in enumerate(pieces) if not isinstance(piece, Zone | Objective | Crate)]
    scenery = [n for n in scenery if n not in needed]
    while scenery and len(pieces) + len(added) > MOST_PIECES:
        del pieces[scenery.pop()]
    return LaidOut(Scenario(setup, Board(given.width, given.depth, (*pieces, *added))), bool(added))
