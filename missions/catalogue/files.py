"""Finding the export's tables among the files, or in the zips, that were given."""

import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext as _

from common.refusals import Refused
from missions.catalogue.tables import HEADER_BYTES, Table, incomplete, is_of_the_export, table_of
from missions.importing.limits import MEGABYTE, damaged

MOST_BYTES = 40 * MEGABYTE
MOST_UNPACKED = 20 * MEGABYTE
MOST_FILES = 100

_ZIP_ENTRY = b"PK\x01\x02"


def too_heavy() -> str:
    return _("The files are larger than %(most)s MB in all.") % {"most": MOST_BYTES // MEGABYTE}


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _too_many() -> Refused:
    return Refused(_("There are more than %(most)s files.") % {"most": MOST_FILES})


def _unpacked(data: bytes, most_bytes: int) -> Iterator[bytes]:
    """The beginning of each file in a zip, and up to `most_bytes` of one that is a table."""
    # Opening a zip takes memory for every entry.
    if data.count(_ZIP_ENTRY) > MOST_FILES:
        raise _too_many()
    try:
        with ZipFile(BytesIO(data)) as archive:
            for entry in archive.infolist():
                # ZipFile cannot unpack only the beginning of any other kind.
                if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise Refused(_("This zip is compressed in an unusual way. Give the files themselves."))
                with archive.open(entry) as packed:
                    head = packed.read(HEADER_BYTES)
                    yield head + packed.read(most_bytes) if table_of(head) else head
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error) as error:
        raise damaged() from error


def _contents(files: Iterable[bytes], most_bytes: int) -> Iterator[bytes]:
    for data in files:
        yield from _unpacked(data, most_bytes) if is_zip(data) else [data]


def tables_in(files: list[bytes]) -> dict[Table, bytes]:
    """Every table, or a refusal. Other files are passed over."""
    if sum(map(len, files)) > MOST_BYTES:
        raise Refused(too_heavy())
    found: dict[Table, bytes] = {}
    size = 0
    for count, data in enumerate(_contents(files, MOST_UNPACKED), start=1):
        if count > MOST_FILES:
            raise _too_many()
        if table := table_of(data):
            if (size := size + len(data)) > MOST_UNPACKED:
                why = _("The export’s tables are larger than %(most)s MB in all.")
                raise Refused(why % {"most": MOST_UNPACKED // MEGABYTE})
            if found.setdefault(table, data) != data:
                why = _("Two different files are both %(file)s. Give only the newer.")
                raise Refused(why % {"file": table})
    if len(found) < len(Table):
        raise incomplete(found)
    return found


def files_in(folder: Path) -> list[bytes]:
    """The tables in a folder, whatever else it holds."""
    found: list[bytes] = []
    for path in filter(Path.is_file, sorted(folder.iterdir())):
        with path.open("rb") as file:
            if table_of(head := file.read(HEADER_BYTES)):
                found.append(head + file.read(MOST_BYTES))
        if sum(map(len, found)) > MOST_BYTES:
            raise Refused(too_heavy())
    return found


def looks_like_the_export(data: bytes) -> bool:
    """Whether this is one of its files, or a zip that holds any."""
    try:
        return any(map(is_of_the_export, _contents([data], 0)))
    except Refused:
        return False
