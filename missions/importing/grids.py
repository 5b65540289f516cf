"""CSV and XLSX as numbered rows of text. Empty rows are left out."""

import csv
import datetime
import warnings
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO
from itertools import islice
from typing import NamedTuple

from common.refusals import Refused
from missions.importing.columns import is_header
from missions.importing.limits import MOST_ROWS, damaged, too_many_rows, unknown_format
from missions.importing.values import tidy

MOST_COLUMNS = 100
ROWS_ABOVE_HEADER = 50
ROWS_IN_EXCEL = 2**20
_CELLS_TO_A_ROW = 30
_MOMENTS = (datetime.date, datetime.time, datetime.timedelta)


class Row(NamedTuple):
    number: int
    cells: list[str]
    # The positions of the cells that a workbook holds as dates.
    dates: tuple[int, ...] = ()


class Grid(NamedTuple):
    title: str
    rows: list[Row]


class _Scanner:
    """Its counts run across all the tabs of a file."""

    def __init__(self) -> None:
        # The header does not count.
        self.written, self.crossed = -1, 0

    def rows(self, lines: Iterable[Sequence[object]]) -> list[Row]:
        rows: list[Row] = []
        for number, line in enumerate(lines, start=1):
            # Empty rows take time too, and very wide ones more.
            self.crossed += 1 + len(line) // _CELLS_TO_A_ROW
            if self.crossed > 2 * ROWS_IN_EXCEL:
                raise too_many_rows()
            if not any(line):
                continue
            self.written += 1
            if self.written > MOST_ROWS:
                raise too_many_rows()
            values = line[:MOST_COLUMNS]
            cells = ["" if value is None else tidy(str(value).removesuffix(" 00:00:00")) for value in values]
            if any(cells):
                dates = tuple(n for n, value in enumerate(values) if isinstance(value, _MOMENTS))
                rows.append(Row(number, cells, dates))
        return rows


def from_csv(data: bytes) -> Grid:
    from charset_normalizer import from_bytes

    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None:
        raise unknown_format()
    lines = StringIO(str(decoded), newline=None)
    top = [line[:5000] for line in islice(lines, ROWS_ABOVE_HEADER)]
    lines.seek(0)
    try:
        # The separator is the one that makes a header.
        fitting = (sign for sign in ",;\t|" for line in top if is_header(line.split(sign)[:MOST_COLUMNS]))
        if (separator := next(fitting, None)) is None:
            return Grid("", [])
        return Grid(
            "", _Scanner().rows(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
        )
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
                    lines = islice(sheet.iter_rows(values_only=True), ROWS_IN_EXCEL)
                    grids.append(Grid(tidy(sheet.title), scanner.rows(lines)))
    except Refused:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a broken workbook: any at all may come.
        raise damaged() from error
    return grids
