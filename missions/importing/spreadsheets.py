"""The units of a spreadsheet: a row for each weapon, and a row with no name continues the one above."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from common.refusals import Refused, listed
from common.search import fold
from engine.data.stats import SHEET_STATS
from engine.names import folded
from missions.importing.columns import OF_A_MODEL, PAIR, TEXT, column_of, is_header
from missions.importing.grids import Grid, Row
from missions.importing.rows import Cells, has_weapon, model_in, reminders_in, weapon_in
from missions.importing.units import COUNT, Loss, Reading, Unit
from missions.importing.values import brief, is_nothing, label, words_in

_MONTH = "(?:gen|jan|feb|mar|apr|ma[gy]|giu|jun|lug|jul|ago|aug|se[tp]|ott|oct|nov|dic|dec)[a-z]*"
# As Excel shows one, or as the serial number behind it.
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}\b.*|\d\d?[-/ ]{_MONTH}\b.*|{_MONTH}[-/ ]\d+|[34]\d{{4}}",
    re.IGNORECASE,
)
# On a unit's later rows these are the weapon's own.
_MAY_DIFFER = ("strength", "melee_skill", "ballistic_skill")
_ROWS_NAMED = 30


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
        column, earlier = column_of(text), set(columns.values())
        if column == "strength" and "weapon" in earlier and earlier & {"strength", PAIR}:
            column = "weapon_strength"
        if column in earlier or (PAIR in (every := {column, *earlier}) and every & {"strength", "toughness"}):
            raise Refused(_("The column “%(column)s” is there twice. Keep one.") % {"column": brief(text)})
        if column:
            columns[position] = column
        elif text:
            losses.append(Loss(brief(text), _("This column is not known, and is left out.")))
    return columns


def _cells(row: Row, columns: dict[int, str]) -> Cells:
    cells = {columns[n]: text for n, text in enumerate(row.cells) if n in columns and text}
    if PAIR in cells:
        parts = cells.pop(PAIR).partition("/")[::2]
        cells |= {
            stat: part.strip() for stat, part in zip(PAIR.split("/"), parts, strict=True) if part.strip()
        }
    return cells


def _records(grid: Grid, losses: list[Loss]) -> Iterator[tuple[int, Cells]]:
    header, columns = None, {}
    hidden, name, of_hidden_unit = [], "", False
    for row in grid.rows:
        if is_header(row.cells):
            header, columns = row, _columns(row, losses)
        elif header:
            cells = _cells(row, columns)
            # The weapons under a hidden unit must not go to the unit above it.
            if "name" in cells and (cells["name"] != name or not row.hidden):
                name, of_hidden_unit = cells["name"], row.hidden
            if row.hidden or of_hidden_unit:
                hidden.append(row.number)
                continue
            _refuse_dates(row, header, columns)
            _list_unread(row, header, columns, losses)
            yield row.number, cells
    if hidden:
        rows = listed(hidden[:_ROWS_NAMED]) + ("…" if hidden[_ROWS_NAMED:] else "")
        losses.append(Loss(label(grid.title, _("Hidden rows")), _("Left out: %(names)s.") % {"names": rows}))


def _list_unread(row: Row, header: Row, columns: dict[int, str], losses: list[Loss]) -> None:
    field = _("Row %(row)s") % {"row": row.number}
    last_titled = max(n for n, text in enumerate(header.cells) if text)
    if stray := list(filter(None, row.cells[last_titled + 1 :])):
        why = _("Left out, having no header: %(names)s.") % {"names": brief(", ".join(stray))}
        losses.append(Loss(field, why))
    if formulas := [
        f"{brief(header.cells[n])} ({brief(row.cells[n])})" for n in row.formulas if n in columns
    ]:
        why = _("The file has no result for these formulas: %(names)s. Saving it from Excel stores one.")
        losses.append(Loss(field, why % {"names": listed(formulas)}))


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


def _changes(cells: Cells, above: Cells) -> Cells:
    """The model's values on a row, but for those that repeat the row on which its unit began."""

    def plain(text: str) -> str:
        return folded(text).rstrip('+"')

    own = {column: text for column, text in cells.items() if column in OF_A_MODEL and not is_nothing(text)}
    return {column: text for column, text in own.items() if plain(text) != plain(above.get(column, ""))}


def _units(grid: Grid, losses: list[Loss]) -> list[Unit]:
    units: list[Unit] = []
    above: Cells = {}
    for number, cells in _records(grid, losses):
        if _is_aside(cells, first=not units):
            why = _("It is not a unit, and is left out.")
            losses.append(Loss(_("Row %(row)s") % {"row": number}, why, minor=True))
            continue
        if not cells:
            continue
        own = _changes(cells, above)
        if not units or own.keys() - (_MAY_DIFFER if has_weapon(cells) else ()):
            if "name" not in cells:
                raise Refused(_("Row %(row)s has values but no name. Give it one.") % {"row": number})
            above, own, unit_losses = cells, {}, list[Loss]()
            model = model_in(cells, unit_losses)
            units.append(Unit(model.name, [model], unit_losses))
        model = units[-1].models[0]
        model.keywords += words_in(cells.get("keywords", ""))
        model.abilities += reminders_in(cells)
        if has_weapon(cells):
            weapon = weapon_in(cells, own, units[-1].losses)
            model.weapons.append(weapon if COUNT in model.unread else weapon.shared_by(model.count))
    for model in (unit.models[0] for unit in units):
        model.keywords, model.abilities = (
            list(dict.fromkeys(model.keywords)),
            list(dict.fromkeys(model.abilities)),
        )
    return [unit for unit in units if _has_values(unit, losses)]


def _has_values(unit: Unit, losses: list[Loss]) -> bool:
    """A heading or a footnote among the rows has none."""
    model = unit.models[0]
    unread = sum(map(bool, model.unread.values()))
    if model.weapons or model.class_id or any(model[stat] for stat in SHEET_STATS[:4]) or unread > 1:
        return True
    losses.append(Loss(brief(unit.name), _("It is not a unit, and is left out.")))
    return False
