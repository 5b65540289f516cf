"""The units of a spreadsheet: a row for each weapon, and a row with no name continues the one above."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from common.refusals import Refused
from common.search import fold
from engine.data.stats import SHEET_STATS
from missions.importing.columns import OF_A_MODEL, OF_A_WEAPON, TEXT, column_of, is_header
from missions.importing.grids import Grid, Row
from missions.importing.rows import Cells, model_in, weapon_in
from missions.importing.units import Loss, Reading, Unit
from missions.importing.values import brief, is_nothing

_MONTH = "(?:gen|jan|feb|mar|apr|ma[gy]|giu|jun|lug|jul|ago|aug|se[tp]|ott|oct|nov|dic|dec)[a-z]*"
# As Excel shows one, or as the serial number behind it.
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}\b.*|\d\d?[-/ ]{_MONTH}\b.*|{_MONTH}[-/ ]\d+|[34]\d{{4}}",
    re.IGNORECASE,
)


def read_grids(grids: list[Grid]) -> Reading:
    reading = Reading()
    tables = [grid for grid in grids if any(is_header(row.cells) for row in grid.rows)]
    if not tables:
        raise Refused(
            _(
                "This is not a roster, and no row has a spreadsheet’s headers (Name, Move, Strength…). "
                "Start from the template."
            )
        )
    for grid in grids:
        if grid in tables:
            reading.units.extend(_units(grid, reading.losses))
        elif grid.rows:
            reading.losses.append(Loss(grid.title, _("This sheet has no headers, and is left out.")))
    return reading


def _columns(header: Row, losses: list[Loss]) -> dict[int, str]:
    columns: dict[int, str] = {}
    for position, text in enumerate(header.cells):
        if (column := column_of(text)) in columns.values():
            raise Refused(_("The column “%(column)s” is there twice. Keep one.") % {"column": brief(text)})
        if column:
            columns[position] = column
        elif text:
            losses.append(Loss(brief(text), _("This column is not known, and is left out.")))
    return columns


def _records(grid: Grid, losses: list[Loss]) -> Iterator[tuple[int, Cells]]:
    header, columns = None, {}
    for row in grid.rows:
        if is_header(row.cells):
            header, columns = row, _columns(row, losses)
        elif header:
            cells = {columns[n]: text for n, text in enumerate(row.cells) if n in columns and text}
            _refuse_dates(row, header, columns)
            last_titled = max(n for n, text in enumerate(header.cells) if text)
            if stray := list(filter(None, row.cells[last_titled + 1 :])):
                why = _("Left out, having no header: %(names)s.") % {"names": brief(", ".join(stray))}
                losses.append(Loss(_("Row %(row)s") % {"row": row.number}, why))
            yield row.number, cells


def _refuse_dates(row: Row, header: Row, columns: dict[int, str]) -> None:
    for n, text in enumerate(row.cells):
        if n in columns and (n in row.dates or (columns[n] not in TEXT and _DATE.fullmatch(text))):
            raise Refused(
                _(
                    "Row %(row)s, column “%(column)s”: Excel has turned the value into a date (%(text)s). "
                    "Format the column as text, and type the value again."
                )
                % {"row": row.number, "column": brief(header.cells[n]), "text": brief(text)}
            )


def _is_aside(cells: Cells, *, first: bool) -> bool:
    """A row of totals, or a second row of headings."""
    if "name" in cells:
        return fold(cells["name"]) in ("totale", "totali", "total", "totals")
    return first and bool(cells) and not any(map(str.isdigit, "".join(cells.values())))


def _units(grid: Grid, losses: list[Loss]) -> list[Unit]:
    units: list[Unit] = []
    above: Cells = {}
    for number, cells in _records(grid, losses):
        if _is_aside(cells, first=not units):
            losses.append(Loss(_("Row %(row)s") % {"row": number}, _("It is not a unit, and is left out.")))
            continue
        own = {column: text for column, text in cells.items() if column in OF_A_MODEL}
        # Some people repeat the name and its values on each weapon's row.
        continues = all(above.get(column) == text or is_nothing(text) for column, text in own.items())
        if cells and not (units and continues):
            if "name" not in own:
                raise Refused(_("Row %(row)s has values but no name. Give it one.") % {"row": number})
            above, unit = own, Unit(own["name"])
            unit.models.append(model_in(cells, unit.losses))
            units.append(unit)
        if any(not is_nothing(cells.get(column, "")) for column in OF_A_WEAPON):
            units[-1].models[0].weapons.append(weapon_in(cells, units[-1].losses))
    return [unit for unit in units if _has_values(unit, losses)]


def _has_values(unit: Unit, losses: list[Loss]) -> bool:
    """A heading or a footnote among the rows has none."""
    model = unit.models[0]
    if model.weapons or model.class_id or any(model[stat] for stat in SHEET_STATS[:4]):
        return True
    losses.append(Loss(brief(unit.name), _("It is not a unit, and is left out.")))
    return False
