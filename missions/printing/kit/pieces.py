"""What is cut out. Each piece is a rectangle, and kit.typ draws what is in it."""

from msgspec import Struct


class Piece(Struct, frozen=True, tag=True, tag_field="kind"):
    width: float
    height: float


class Instructions(Piece, frozen=True):
    pass


class Folding(Piece, frozen=True):
    """A strip of four panels: a tab, two faces whose tops meet at the middle fold, and a tab."""

    tab: float


class Standee(Folding, frozen=True):
    """`picture` names a file. An enemy with a `number` of 0 has a ring to write it in."""

    name: str
    picture: str
    hostile: bool
    number: int
    note: str


class Wall(Folding, frozen=True):
    name: str


class Footprint(Piece, frozen=True):
    """The tile in `column` and `row`, from 0, of a piece of terrain that has `columns` and `rows` of them."""

    shape: str
    title: str
    lines: list[str]
    columns: int = 1
    rows: int = 1
    column: int = 0
    row: int = 0


class Notice(Piece, frozen=True):
    """It stands for terrain that is too large to print."""

    title: str
    lines: list[str]


class Marker(Piece, frozen=True):
    picture: str
    number: int
    name: str
    label: str


class Token(Piece, frozen=True):
    name: str
    dark: bool


class Ruler(Piece, frozen=True):
    """`inches` of the ruler from `start`. The rest of its width is a tab for the next part."""

    start: int
    inches: int
