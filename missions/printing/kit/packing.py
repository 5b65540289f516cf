"""Fitting pieces on few sheets, so that every cut runs straight from edge to edge of what is left."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from missions.printing.kit.pieces import Piece

_ROUNDING = 1e-6


class Placed(Struct, frozen=True):
    """From the top left of a sheet's room. A piece that is `turned` lies on its side."""

    piece: Piece
    x: float
    y: float
    turned: bool


class _Gap(NamedTuple):
    sheet: int
    y: float
    x: float
    width: float
    height: float

    def holds(self, width: float, height: float) -> int:
        return int(self.width / width + _ROUNDING) * int(self.height / height + _ROUNDING)

    def less(self, width: float, height: float) -> Iterator["_Gap"]:
        """What is left when its corner is cut out, by the cut that keeps the larger piece whole."""
        beside = self._replace(x=self.x + width, width=self.width - width)
        below = self._replace(y=self.y + height, height=self.height - height)
        if beside.width * beside.height > below.width * below.height:
            left = beside, below._replace(width=width)
        else:
            left = beside._replace(height=height), below
        return (gap for gap in left if min(gap.width, gap.height) > _ROUNDING)


def pack(first: Piece, others: list[Piece], room: tuple[float, float]) -> list[list[Placed]]:
    """The sheets. The largest pieces choose first, and equal ones keep their order."""
    sheets = [[Placed(first, 0, 0, turned=False)]]
    gaps = list(_Gap(0, 0, 0, *room).less(first.width, first.height))
    for piece in sorted(others, key=lambda piece: -piece.width * piece.height):
        upright, sideways = (piece.width, piece.height), (piece.height, piece.width)
        gap = min((gap for gap in gaps if gap.holds(*upright) or gap.holds(*sideways)), default=None)
        if gap:
            gaps.remove(gap)
        else:
            gap = _Gap(len(sheets), 0, 0, *room)
            sheets.append([])
        turned = gap.holds(*sideways) > gap.holds(*upright)
        sheets[gap.sheet].append(Placed(piece, gap.x, gap.y, turned))
        gaps += gap.less(*(sideways if turned else upright))
    return sheets
