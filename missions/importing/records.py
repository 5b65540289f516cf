"""A spreadsheet's rows as cells by column, without the rows that are left out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.refusals import Refused, listed
from engine.data.stats import Stat
from missions.importing.columns import (
    LENGTHS,
    PAIR,
    TEXT,
    column_of,
    is_header,
    is_unused,
    likely_column_of,
    unit_in,
)
from missions.importing.grids import Grid, Row
from missions.importing.rows import Cells
from missions.importing.units import COUNT, Loss
from missions.importing.values import brief, is_nothing, label
from rulebook.effects import STATS

_MONTH = "(?:gen|jan|feb|mar|apr|ma[gy]|giu|jun|lug|jul|ago|aug|se[tp]|ott|oct|nov|dic|dec)[a-z]*"
# As Excel shows one, or as the serial number behind it.
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}\b.*|\d\d?[-/ ]{_MONTH}\b.*|{_MONTH}[-/ ]\d+|[34]\d{{4}}",
    re.IGNORECASE,
)
_BARE_LENGTH = re.compile(r"(?!0+$)[0-9]+(?:[.,][0-9]+)?")
# A weapon with none of these is a melee weapon with one attack and no AP.
_UNDERSTOOD = (Stat.RANGE, Stat.ATTACKS, Stat.AP)
_ROWS_NAMED = 30


class Record(NamedTuple):
    """The values `in_doubt` have no column, while the row has something in one that is not known."""

    number: int
    cells: Cells
    in_doubt: list[Stat]


def row_named(number: int) -> str:
    return _("Row %(row)s") % {"row": number}


def rows_listed(numbers: list[int]) -> str:
    return listed(numbers[:_ROWS_NAMED]) + ("…" if numbers[_ROWS_NAMED:] else "")


def _columns(header: Row) -> dict[int, str]:
    columns: dict[int, str] = {}
    for position, text in enumerate(header.cells):
        column, earlier = column_of(text), set(columns.values())
        if column == "strength" and "weapon" in earlier and earlier & {"strength", PAIR}:
            column = "weapon_strength"
        if column in earlier or (PAIR in (every := {column, *earlier}) and every & {"strength", "toughness"}):
            raise Refused(_("The column “%(column)s” is there twice. Keep one.") % {"column": brief(text)})
        if column:
            columns[position] = column
    return columns


class _Table:
    """Reads the rows under one header."""

    def __init__(self, header: Row, losses: list[Loss]) -> None:
        self.header, self.losses = header, losses
        self.columns, self.unknown = _columns(header), list[int]()
        for position, text in enumerate(header.cells):
            if text and position not in self.columns:
                self._guess_or_leave_out(position, text)
        self.units = {n: unit_in(header.cells[n]) for n, column in self.columns.items() if column in LENGTHS}

    def _guess_or_leave_out(self, position: int, text: str) -> None:
        column = likely_column_of(text)
        numbers_the_rows = column == COUNT and position < min(self.columns)
        if column and column not in self.columns.values() and not numbers_the_rows:
            self.columns[position] = column
            what = _("Models in a unit") if column == COUNT else STATS[Stat(column)]
            self.losses.append(Loss(brief(text), _("This column is read as “%(what)s”.") % {"what": what}))
        else:
            self.unknown += [] if is_unused(text) else [position]
            self.losses.append(Loss(brief(text), _("This column is not known, and is left out.")))

    def _is_a_date(self, row: Row, n: int) -> bool:
        return n in row.dates or (self.columns[n] not in TEXT and bool(_DATE.fullmatch(row.cells[n])))

    def take_units_from(self, row: Row) -> None:
        """They may be on a second row of headings."""
        if not any(map(str.isdigit, "".join(row.cells))):
            self.units |= {n: unit for n in self.units if (unit := unit_in("".join(row.cells[n : n + 1])))}

    def cells(self, row: Row) -> Cells:
        cells: Cells = {}
        for n, text in enumerate(row.cells):
            column = self.columns.get(n)
            # A formula in place of a number is asked for. In place of words, it would be taken for them.
            if not (column and text) or (n in row.formulas and column in TEXT and column != "name"):
                continue
            if column == PAIR:
                whole = n in row.formulas or self._is_a_date(row, n)
                parts = (text, text) if whole else map(str.strip, text.partition("/")[::2])
                cells |= {stat: part for stat, part in zip(PAIR.split("/"), parts, strict=True) if part}
            elif self.units.get(n) and _BARE_LENGTH.fullmatch(text):
                cells[column] = f"{text} {self.units[n]}"
            else:
                cells[column] = text
        return cells

    def in_doubt(self, row: Row) -> list[Stat]:
        if all(is_nothing(text) for n, text in enumerate(row.cells) if n in self.unknown):
            return []
        return [stat for stat in _UNDERSTOOD if stat not in self.columns.values()]

    def has_a_formula_for_a_name(self, row: Row) -> bool:
        return any(self.columns.get(n) == "name" for n in row.formulas)

    def list_unread(self, row: Row) -> None:
        def named(positions: list[int]) -> str:
            return listed(f"{brief(self.header.cells[n])} ({brief(row.cells[n])})" for n in positions)

        def tell(why: str, names: str) -> None:
            self.losses.append(Loss(row_named(row.number), why % {"names": names}))

        last_titled = max(n for n, text in enumerate(self.header.cells) if text)
        if stray := list(filter(None, row.cells[last_titled + 1 :])):
            tell(_("Left out, having no header: %(names)s."), brief(", ".join(stray)))
        if formulas := [n for n in row.formulas if n in self.columns]:
            why = _("The file has no result for these formulas: %(names)s. Saving it from Excel stores one.")
            tell(why, named(formulas))
        if dates := [n for n in range(len(row.cells)) if n in self.columns and self._is_a_date(row, n)]:
            why = _(
                "Excel has turned these into dates: %(names)s. It leaves alone a column formatted as text."
            )
            tell(why, named(dates))


def records_in(grid: Grid, losses: list[Loss]) -> Iterator[Record]:
    table, name, is_first = None, "", False
    hidden, nameless = list[int](), list[int]()
    # The weapons under a unit that is left out go with it, and not to the unit above.
    left_out: list[int] | None = None
    for row in grid.rows:
        if is_header(row.cells):
            table, is_first = _Table(row, losses), True
        elif table:
            if is_first:
                table.take_units_from(row)
            cells, is_first = table.cells(row), False
            if "name" in cells and (cells["name"] != name or not row.hidden):
                name = cells["name"]
                left_out = hidden if row.hidden else nameless if table.has_a_formula_for_a_name(row) else None
            if row.hidden or left_out is hidden:
                hidden.append(row.number)
                continue
            table.list_unread(row)
            if left_out is nameless:
                nameless.append(row.number)
            else:
                yield Record(row.number, cells, table.in_doubt(row))
    for what, numbers in ((_("Hidden rows"), hidden), (_("Rows whose name is a formula"), nameless)):
        if numbers:
            losses.append(
                Loss(label(grid.title, what), _("Left out: %(names)s.") % {"names": rows_listed(numbers)})
            )
