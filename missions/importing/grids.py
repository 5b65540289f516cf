"""CSV and XLSX as numbered rows of text. Empty rows are left out."""

import csv
import datetime
import re
import warnings
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO
from itertools import islice
from typing import NamedTuple

from common.refusals import Refused
from missions.importing.columns import is_header
from missions.importing.limits import MOST_ROWS, damaged, too_many_rows, unknown_format
from missions.importing.values import tidy
from missions.importing.workbooks import Markup, markup_of

MOST_COLUMNS = 100
ROWS_ABOVE_HEADER = 50
ROWS_IN_EXCEL = 2**20
_CELLS_TO_A_ROW = 30
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman")
_MOMENTS = (datetime.date, datetime.time, datetime.timedelta)


class Row(NamedTuple):
    number: int
    cells: list[str]
    # The positions of the cells that a workbook holds as dates.
    dates: tuple[int, ...] = ()
    # And of its formulas that have no stored value.
    formulas: tuple[int, ...] = ()
    hidden: bool = False


class Grid(NamedTuple):
    title: str
    rows: list[Row]


class _Scanner:
    """Its counts run across all the tabs of a file."""

    def __init__(self) -> None:
        # The header does not count.
        self.written, self.crossed = -1, 0

    def rows(self, lines: Iterable[Sequence[object]], markup: Markup) -> list[Row]:
        rows: list[Row] = []
        # By column, the value of a merged cell and the last row that it holds for.
        merged: dict[int, tuple[object, int]] = {}
        for number, line in enumerate(lines, start=1):
            # Empty rows take time too, and very wide ones more.
            self.crossed += 1 + len(line) // _CELLS_TO_A_ROW
            if self.crossed > 2 * ROWS_IN_EXCEL:
                raise too_many_rows()
            formulas = {n: text for n, text in markup.formulas.get(number, {}).items() if n < MOST_COLUMNS}
            if not (formulas or any(line)):
                continue
            self.written += 1
            if self.written > MOST_ROWS:
                raise too_many_rows()
            values = dict(enumerate(line[:MOST_COLUMNS])) | formulas
            values |= {n: value for n, (value, last) in merged.items() if number <= last}
            for n, last in markup.merged.get(number, {}).items():
                if n in values:
                    merged[n] = values[n], last
            cells = [_text(values.get(n)) for n in range(max(values) + 1)]
            if any(cells):
                dates = tuple(n for n, value in values.items() if isinstance(value, _MOMENTS))
                rows.append(Row(number, cells, dates, tuple(formulas), number in markup.hidden))
        return rows


def _text(value: object) -> str:
    return "" if value is None else tidy(str(value).removesuffix(" 00:00:00"))


def _requoted(text: str, separator: str) -> str:
    """Puts in quotes a cell that only begins with a quoted word, as `"Rosso" Bruno` does."""
    sign = re.escape(separator)
    cell = rf'(?<![^{sign}\n]) *+(?:("(?:[^"]++|"")*+") *+(?![^{sign}\n])|("[^"{sign}\n]*+"[^{sign}\n]*+))'
    return re.sub(cell, lambda match: match[1] or '"{}"'.format(match[2].replace('"', '""')), text)


def from_csv(data: bytes) -> Grid:
    from chardet import detect

    found = detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=None)
    if found["encoding"] is None:
        raise unknown_format()
    try:
        lines = StringIO(data.decode(found["encoding"]), newline=None)
    except UnicodeDecodeError as error:
        raise damaged() from error
    top = [line[:5000] for line in islice(lines, ROWS_ABOVE_HEADER)]
    try:
        # The separator is the one that makes a header.
        fitting = (sign for sign in ",;\t|" for line in top if is_header(line.split(sign)[:MOST_COLUMNS]))
        if (separator := next(fitting, None)) is None:
            return Grid("", [])
        text = StringIO(_requoted(lines.getvalue(), separator))
        cells = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
        return Grid("", _Scanner().rows(cells, Markup()))
    except csv.Error as error:
        raise damaged() from error


def from_xlsx(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    grids, scanner = [], _Scanner()
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    # Some programs write a wrong size, which would cut the sheet short.
                    sheet.reset_dimensions()
                    with sheet._get_source() as source:  # type: ignore[attr-defined]
                        markup = markup_of(source.read())
                    lines = islice(sheet.iter_rows(values_only=True), ROWS_IN_EXCEL)
                    grids.append(Grid(tidy(sheet.title), scanner.rows(lines, markup)))
    except Refused:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a broken workbook: any at all may come.
        raise damaged() from error
    return grids
