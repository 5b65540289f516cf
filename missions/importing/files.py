"""Telling a file's format from its content, since names mislead: some `.rosz` are not zipped."""

import re
import zlib
from collections.abc import Callable
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from common.refusals import Refused
from missions.catalogue.misplaced import refuse_an_army_list, refuse_the_export
from missions.importing import grids, trees
from missions.importing.limits import (
    MEGABYTE,
    MOST_BYTES,
    MOST_TABS,
    MOST_UNPACKED,
    check_shape,
    count_xml,
    damaged,
    too_heavy,
    unknown_format,
)
from missions.importing.rosters import read_roster
from missions.importing.spreadsheets import read_grids
from missions.importing.units import Reading

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_WORKBOOK = "xl/workbook.xml"
_CELLS = ("xl/worksheets/", "xl/sharedStrings", "xl/calcChain")
# openpyxl takes so much longer over a style, or any other element that is not a cell.
_CELLS_TO_A_STYLE = 10
# A spreadsheet's title may begin with a bracket too, as `[Bozza] Nemici` does.
_XML = re.compile(rb"<(?:[?!]|(?:\w+:)?(?:roster|catalogue|gameSystem)|\w+><)")
_JSON = re.compile(rb'\{["}]|\[(?:[\[{]|(?:\d+,){9})')


def read_units(file: IO[bytes]) -> Reading:
    """The units in a file. Raises `Refused`, naming the cause, if there are none."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refused(too_heavy())
    if not data.strip():
        raise Refused(_("The file is empty."))
    if data.startswith(_OLD_EXCEL):
        raise Refused(_("This is an old or password-protected Office file. Save it as .xlsx or .csv."))
    refuse_the_export(data)
    if data.startswith(_ZIP):
        reading = _read_zip(data)
    elif parse := _parser_of(data):
        reading = read_roster(parse(data))
    else:
        if not (grid := grids.from_csv(data)).rows:
            refuse_an_army_list(data)
        reading = read_grids([grid])
    if not reading.units:
        raise Refused(_("There are no units in this file."))
    return reading


def _parser_of(data: bytes) -> Callable[[bytes], trees.Node] | None:
    start = bytes(byte for byte in data[:1024] if 32 < byte < 127)
    return trees.from_xml if _XML.match(start) else trees.from_json if _JSON.match(start) else None


def _read_zip(data: bytes) -> Reading:
    try:
        with ZipFile(BytesIO(data)) as archive:
            # ZipFile never unpacks more than an entry declares.
            if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED:
                most = {"most": MOST_UNPACKED // MEGABYTE}
                raise Refused(_("Unpacked, the file is larger than %(most)s MB.") % most)
            if _WORKBOOK in archive.namelist():
                _check_workbook(archive)
                return read_grids(grids.from_xlsx(data))
            content = _unpack(archive, archive.getinfo(_roster_in(archive.namelist())))
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error) as error:
        raise damaged() from error
    if parse := _parser_of(content):
        return read_roster(parse(content))
    raise unknown_format()


def _check_workbook(archive: ZipFile) -> None:
    elements = 0
    for entry in archive.infolist():
        if entry.filename.endswith((".xml", ".rels")):
            weight = 1 if entry.filename.startswith(_CELLS) else _CELLS_TO_A_STYLE
            check_shape(elements=(elements := elements + weight * count_xml(_unpack(archive, entry))))
    if len(re.findall(rb"[<:]sheet\s", _unpack(archive, archive.getinfo(_WORKBOOK)))) > MOST_TABS:
        raise Refused(_("The workbook has more than %(most)s tabs. Split it.") % {"most": MOST_TABS})


def _unpack(archive: ZipFile, entry: ZipInfo) -> bytes:
    with archive.open(entry) as packed:
        return packed.read(entry.file_size)


def _roster_in(names: list[str]) -> str:
    files = [name for name in names if not name.endswith("/") and not name.startswith("__MACOSX/")]
    rosters = [name for name in files if PurePosixPath(name).suffix.lower() == ".ros"]
    if len(rosters) > 1:
        raise Refused(_("This archive holds several rosters. Import them one at a time."))
    if len(rosters or files) != 1:
        raise unknown_format()
    return (rosters or files)[0]
