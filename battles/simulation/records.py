"""What goes into a simulated game and what comes out. Importing this does not load shapely."""

from enum import StrEnum

from msgspec import Struct

from engine.data.events import Event
from engine.data.setup import MarkerKind, Setup
from missions.boards.data import Board


class Scenario(Struct, frozen=True):
    """A set-up on its board. Objectives and crates are numbered in the order of the board's pieces."""

    setup: Setup
    board: Board


class Figure(Struct, frozen=True):
    """A unit on the board, in inches. `wounds` are those left, summed over its models."""

    key: str
    name: str
    number: int
    enemy: bool
    x: float
    y: float
    height: float
    wounds: int
    full_wounds: int
    in_play: bool


class MarkerState(Struct, frozen=True):
    """`taken_by` activated or opened it, and `held_by` controls it now."""

    key: str
    kind: MarkerKind
    number: int
    x: float
    y: float
    taken_by: str = ""
    held_by: str = ""


class Frame(Struct, frozen=True):
    """The board after one step: the turn of `acting` or, with none, the start of a round or the end."""

    round: int
    acting: str
    units: tuple[Figure, ...]
    markers: tuple[MarkerState, ...]
    events: tuple[Event, ...]


class Game(Struct, frozen=True):
    """How one game went.

    `won` if the primary was done or, on points, the squad won. `dead` holds the keys of PGs, and `done`
    those of goals.
    """

    won: bool
    points: int
    rounds: int
    dead: tuple[str, ...]
    done: tuple[str, ...]
    frames: tuple[Frame, ...] = ()


class Omitted(StrEnum):
    GOAL = "goal"
    CARD = "card"


class Unsimulated(Struct, frozen=True):
    """A goal that only a master can judge, or a card whose effect is only text."""

    kind: Omitted
    name: str
    primary: bool = False
