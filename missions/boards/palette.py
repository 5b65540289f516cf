"""What the editor is told of pieces and limits, so that it holds no copy of them."""

from typing import NamedTuple

import msgspec
from django.utils.safestring import SafeString

from missions.boards import data, shapes
from missions.boards.words import NAMES, sort_of

EMPTY = data.Board(30, 22)
LIMITS = {
    "smallest_side": data.SMALLEST_SIDE,
    "largest_side": data.LARGEST_SIDE,
    "smallest_piece": data.SMALLEST_PIECE,
    "tallest": data.TALLEST,
    "pieces": data.MOST_PIECES,
    "corners": data.MOST_CORNERS,
    "label": data.LABEL_LENGTH,
}
_NEW_ZONE = ((0, 0), (6, 0), (6, 6), (0, 6))


class Button(NamedTuple):
    name: str
    icon: SafeString
    piece: str


def _new(sample: data.Piece) -> data.Piece:
    if isinstance(sample, data.Zone):
        return data.Zone(side=sample.side, points=_NEW_ZONE)
    return type(sample)(x=0, y=0)


def buttons() -> list[Button]:
    """A button for each kind of piece. The relic has none, since the rules put it at the centre."""
    return [
        Button(str(NAMES[sort_of(sample)]), shapes.icon(sample), msgspec.json.encode(_new(sample)).decode())
        for sample in shapes.SAMPLES
        if not isinstance(sample, data.Relic)
    ]
