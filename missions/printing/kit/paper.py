"""The sheets that a kit is printed on. All of the kit's lengths are in inches."""

from typing import NamedTuple

# Home printers cannot reach the edge, least of all at the bottom, where the scale goes as well.
MARGIN = 0.35
FOOT = 0.95


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    @property
    def room(self) -> tuple[float, float]:
        return self.width - 2 * MARGIN, self.height - MARGIN - FOOT


PAPERS = {"a4": Paper("A4", 210 / 25.4, 297 / 25.4), "letter": Paper("Letter", 8.5, 11)}
