"""What pieces are called."""

from collections import Counter
from string import ascii_uppercase
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from missions.boards.data import Draft, Enemy, Piece, Relic, Zone

NAMES = {
    "party": gettext_lazy("Party zone"),
    "enemy zone": gettext_lazy("Enemy zone"),
    "objective": gettext_lazy("Objective"),
    "relic": gettext_lazy("Relic"),
    "crate": gettext_lazy("Crate"),
    "ammunition": gettext_lazy("Ammunition"),
    "enemy": gettext_lazy("Enemy start"),
    "barricade": gettext_lazy("Barricade"),
    "building": gettext_lazy("Building"),
    "crater": gettext_lazy("Crater"),
    "rubble": gettext_lazy("Rubble"),
}


def sort_of(piece: Piece) -> str:
    if isinstance(piece, Zone):
        return "party" if piece.side == "party" else "enemy zone"
    return piece.kind


def start_letter(number: int) -> str:
    """Enemies' starts have letters, since the enemies themselves have numbers."""
    laps, letter = divmod(number - 1, len(ascii_uppercase))
    return ascii_uppercase[letter] * (laps + 1)


class Entry(NamedTuple):
    place: int
    piece: Piece
    number: int

    @property
    def key(self) -> str:
        """The key that an objective or a crate has in a battle."""
        return f"{self.piece.kind}{self.number}"

    def in_the_open(self) -> "Entry":
        return self._replace(piece=replace(self.piece, secret=False))

    @property
    def mark(self) -> str:
        return start_letter(self.number) if isinstance(self.piece, Enemy) else str(self.number)

    @property
    def name(self) -> str:
        name = str(NAMES[sort_of(self.piece)])
        if self.number > 1 or not isinstance(self.piece, Zone | Relic):
            name = f"{name} {self.mark}"
        return _("%(piece)s (secret)") % {"piece": name} if self.piece.secret else name

    @property
    def title(self) -> str:
        return f"{self.name}: {self.piece.label}" if self.piece.label else self.name


def entries(board: Draft) -> list[Entry]:
    """The pieces in the legend's order.

    Secret ones are numbered last, so that the players' numbers show no gap.
    """
    order = list(NAMES)
    pieces = sorted(enumerate(board.pieces), key=lambda at: (order.index(sort_of(at[1])), at[1].secret))
    seen: Counter[str] = Counter()
    found = []
    for place, piece in pieces:
        seen[sort_of(piece)] += 1
        found.append(Entry(place, piece, seen[sort_of(piece)]))
    return found


def inches(length: float) -> str:
    """A length as text, to the quarter inch, which is as fine as a tape is read."""
    return number_format(f"{round(length * 4) / 4:g}") + '"'


def size(width: float, depth: float) -> str:
    return f"{inches(width)} × {inches(depth)}"


def fault_of(board: Draft) -> str:
    if not (fault := board.fault()):
        return ""
    name = next(entry.title for entry in entries(board) if entry.place == fault[0])
    if fault[1] == "outside":
        return _("“%(piece)s” is off the board.") % {"piece": name}
    return _("The edges of “%(piece)s” cross or touch: move a corner.") % {"piece": name}
