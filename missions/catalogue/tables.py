"""The export's CSV files: telling which is which by its header, and reading its rows."""

import csv
import re
from collections.abc import Collection, Iterator
from enum import StrEnum
from functools import partial
from io import BytesIO, TextIOWrapper

from django.utils.translation import gettext as _

from common.refusals import Refused, listed
from missions.importing.units import Loss

HEADER_BYTES = 1000
MOST_ROWS = 50_000
MOST_BAD_ROWS = 20
LINE_LENGTH = 100_000
CELL_LENGTH = 4000

Row = dict[str, str]


class Table(StrEnum):
    DATASHEETS = "Datasheets.csv"
    MODELS = "Datasheets_models.csv"
    WARGEAR = "Datasheets_wargear.csv"
    COMPOSITION = "Datasheets_unit_composition.csv"
    KEYWORDS = "Datasheets_keywords.csv"
    ABILITIES = "Datasheets_abilities.csv"
    SHARED_ABILITIES = "Abilities.csv"
    FACTIONS = "Factions.csv"


# A header is that of the first table whose columns it has. The factions' must have no others, being so plain.
_COLUMNS = {
    Table.DATASHEETS: "id name faction_id loadout",
    Table.MODELS: "datasheet_id name m t sv inv_sv w",
    Table.WARGEAR: "datasheet_id name description range type a bs_ws s ap d",
    Table.ABILITIES: "datasheet_id ability_id name description type parameter",
    Table.KEYWORDS: "datasheet_id keyword",
    Table.COMPOSITION: "datasheet_id line description",
    Table.SHARED_ABILITIES: "id name legend faction_id description",
}
# Options, costs, stratagems and the like have the columns of a table above, and one of these.
_OF_UNUSED_FILES = {"button", "cost", "cp_cost", "detachment", "detachment_id"}
_OF_THE_EXPORT = {"datasheet_id", "faction_id", "leader_id", "errata_link", "last_update"}
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_SEPARATOR = re.compile(r"[|,;\t]")


def _columns(header: str) -> list[str]:
    return [name.strip('\ufeff" \r\n').lower() for name in _SEPARATOR.split(header)]


def _header(data: bytes) -> str:
    return re.split("[\r\n]", data[:HEADER_BYTES].decode(errors="replace"))[0]


def _columns_of(data: bytes) -> set[str]:
    return set(_columns(_header(data)))


def table_of(data: bytes) -> Table | None:
    """Which table a file is, from its first bytes. Names mislead: a browser numbers a second download."""
    if (columns := _columns_of(data)) & _OF_UNUSED_FILES:
        return None
    if columns - {""} == {"id", "name", "link"}:
        return Table.FACTIONS
    return next((table for table, needed in _COLUMNS.items() if columns >= set(needed.split())), None)


def is_of_the_export(data: bytes) -> bool:
    return bool(table_of(data) or (b"|" in data[:HEADER_BYTES] and _columns_of(data) & _OF_THE_EXPORT))


def incomplete(given: Collection[Table]) -> Refused:
    why = _(
        "Wahapedia’s export is several files, which go into the catalogue together and unedited. "
        "Missing: %(names)s."
    )
    return Refused(why % {"names": listed(table for table in Table if table not in given)})


def _damaged(table: Table, line: int) -> Refused:
    why = _("%(file)s is damaged or incomplete at line %(line)s. Download it again.")
    return Refused(why % {"file": table, "line": line})


def _text_lines(table: Table, data: bytes) -> Iterator[str]:
    text = TextIOWrapper(BytesIO(data), "utf-8-sig")
    try:
        for number, line in enumerate(iter(partial(text.readline, LINE_LENGTH + 1), ""), start=1):
            if len(line) > LINE_LENGTH:
                raise _damaged(table, number)
            if number > MOST_ROWS:
                raise Refused(_("%(file)s has more than %(most)s rows.") % {"file": table, "most": MOST_ROWS})
            yield line
    except UnicodeDecodeError as error:
        why = _("%(file)s is not in UTF-8. Download it again, and give it as it comes.")
        raise Refused(why % {"file": table}) from error


def _lines(table: Table, data: bytes) -> Iterator[list[str]]:
    # Wahapedia writes bars and never quotes. A spreadsheet program that saves the file again may differ.
    separator = _SEPARATOR.findall(_header(data))[0]
    lines = csv.reader(
        _text_lines(table, data), delimiter=separator, quotechar=None if separator == "|" else '"'
    )
    try:
        yield from lines
    except csv.Error as error:
        raise _damaged(table, lines.line_num) from error


def _cell(text: str) -> str:
    """Among bars, a quotation mark is text unless a pair of them holds the whole cell."""
    text = text[:CELL_LENGTH].strip()
    return text[1:-1].replace('""', '"') if _QUOTED.fullmatch(text) else text


def rows(table: Table, data: bytes, losses: list[Loss]) -> Iterator[Row]:
    """A row with too many or too few cells is left out, and added to `losses`."""
    lines = _lines(table, data)
    next(lines)
    columns = _columns(_header(data))
    bad: list[int] = []
    held: list[str] = []
    began = 0
    for number, cells in enumerate(lines, start=2):
        if not cells or not (held or any(cells)):
            continue
        # With no quoting, a line break in a text cuts its row in two.
        if held and len(held) + len(cells) - 1 <= len(columns):
            held[-1:] = f"{held[-1][:CELL_LENGTH]}\n{cells[0]}", *cells[1:]
        else:
            bad += [began] if held else []
            held, began = cells, number
        if len(held) == len(columns):
            yield {name: _cell(cell) for name, cell in zip(columns, held, strict=True)}
            held = []
        elif len(held) > len(columns):
            bad.append(began)
            held = []
        if len(bad) > MOST_BAD_ROWS:
            raise _damaged(table, bad[0])
    if held:
        raise _damaged(table, began)
    if bad:
        why = _("These lines have too many or too few cells, and are left out: %(lines)s.")
        losses.append(Loss(table.value, why % {"lines": listed(bad)}))
