"""The spreadsheet that people download to fill in, in their language."""

import csv
from io import BytesIO, StringIO

from django.utils.translation import get_language

from missions.importing.columns import HEADERS

_ITALIAN = """\
Livia Corvo;Cecchino;6;4;3;5;4+;3+;5+;Carabina;distanza;30;1;2;1;pesante
;;;;;;;;;Coltello;mischia;;2;1;0
Predone;;6;3;3;1;4+;5+;6+;Trombone;distanza;12;D3;1;0;;4;;5;;;fanteria;;Razzia: ruba una cassa vicina.
;;;;;;;;;Arpione;distanza;18;1;D6;2;;8;;;;;;1"""
_ENGLISH = """\
Livia Corvo;Sniper;6;4;3;5;4+;3+;5+;Carbine;ranged;30;1;2;1;heavy
;;;;;;;;;Knife;melee;;2;1;0
Raider;;6;3;3;1;4+;5+;6+;Blunderbuss;ranged;12;D3;1;0;;4;;5;;;infantry;;Plunder: steals a crate nearby.
;;;;;;;;;Harpoon;ranged;18;1;D6;2;;8;;;;;;1"""


def _in_italian() -> bool:
    return get_language().startswith("it")


def _rows() -> list[list[str]]:
    headers = [spellings[0 if _in_italian() else 1] for spellings in HEADERS.values()]
    examples = (line.split(";") for line in (_ITALIAN if _in_italian() else _ENGLISH).splitlines())
    return [headers, *(cells + [""] * (len(headers) - len(cells)) for cells in examples)]


def as_csv() -> bytes:
    """The template as CSV, with the separator and byte order mark that Excel expects in that language."""
    text = StringIO()
    csv.writer(text, delimiter=";" if _in_italian() else ",").writerows(_rows())
    return text.getvalue().encode("utf-8-sig")


def as_xlsx() -> bytes:
    """The template as a workbook.

    Every column is formatted as text, so that Excel makes no dates or formulas of what is typed.
    """
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    for column, texts in enumerate(zip(*_rows(), strict=True), start=1):
        whole = sheet.column_dimensions[get_column_letter(column)]
        whole.width, whole.number_format = max(map(len, texts)) + 4, "@"
        for row, text in enumerate(texts, start=1):
            cell = sheet.cell(row, column, text or None)
            cell.number_format, cell.font = "@", Font(bold=row == 1)
    sheet.freeze_panes = "B2"
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


FORMATS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
