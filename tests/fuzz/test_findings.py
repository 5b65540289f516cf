"""Inputs that once took a reader past its caps, each just over the limit that now stops it."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import translation

from benchmarks.fuzz.mutants import zipped
from common.refusals import Refused
from drappello.odds.cases import BadCase, read_cases
from missions.importing.limits import MEGABYTE, MOST_ELEMENTS, MOST_PROFILES, MOST_ROWS, MOST_TABS
from missions.packs import files as packs
from tests.missions.importing.files import (
    SHEET,
    as_json,
    as_xlsx,
    as_xml,
    body,
    gun,
    read,
    roster,
    selection,
    sheet_rows,
)

PACK = b'{"format": "drappello-pack", "version": 1, '


@pytest.fixture(autouse=True)
def _in_english():
    with translation.override("en"):
        yield


def workbook(part, before, stuffing):
    with ZipFile(BytesIO(as_xlsx(sheet_rows()))) as sound:
        parts = {name: sound.read(name) for name in sound.namelist()}
    assert before in parts[part]
    return zipped(parts | {part: parts[part].replace(before, stuffing + before)})


def horde(guns):
    models = [selection("model", f"Orco {n}", 1) for n in range(100)]
    return as_json(roster(selection("unit", "Orda", 1, body(), *[gun()] * guns, *models)))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        # These are cut off, so a parser would have called them damaged.
        (lambda: b"[" + b"[]," * MOST_ELEMENTS, "elements"),
        (lambda: b"[" + b"1," * 6 * MOST_ELEMENTS, "elements"),
        (lambda: b"<roster>" + b"<!---->" * 3 * MOST_ELEMENTS, "elements"),
        (lambda: as_xml(roster(name="x" * 3 * MEGABYTE)), "damaged"),
        (lambda: horde(MOST_PROFILES // 100), "20000 profiles"),
        (lambda: SHEET + "\t,\t\n" * MOST_ROWS, "5000 rows"),
        (lambda: workbook("xl/styles.xml", b"</cellXfs>", b"<xf/>" * (MOST_ELEMENTS // 4)), "elements"),
        (
            lambda: workbook("xl/worksheets/sheet1.xml", b"</sheetData>", b"<row/>" * 3 * MOST_ELEMENTS),
            "elements",
        ),
        (lambda: workbook("xl/workbook.xml", b"</sheets>", b'<sheet name="a"/>' * MOST_TABS), "100 tabs"),
    ],
)
def test_a_bulky_roster_or_spreadsheet_is_refused(make, cause):
    with pytest.raises(Refused, match=cause):
        read(make())


def test_a_unit_may_share_its_weapons_among_many_kinds():
    assert {len(model.weapons) for model in read(horde(5)).units[0].models} == {5}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (PACK + b'"missions": [' + b"[]," * 3_000_000 + b"0]}", "elements"),
        (PACK + b'"missions": ' + b"[" * 10**6, "32 levels"),
        (PACK + b'"a\\\\": "\\"' + b"[" * 40 + b'"}', "unknown field"),
        (b'{"format": [' + b"0," * 1000 + b"0]}", "not a pack"),
    ],
    ids=["lists", "nesting", "brackets in a string", "a list as the format"],
)
def test_a_bulky_pack_is_refused(data, cause):
    with pytest.raises(Refused, match=cause):
        packs.read(data)


def test_a_repeat_is_found_among_very_many_abilities():
    abilities = [f"anti {n} 2+" for n in (*range(20_000), 19_999)]
    with pytest.raises(BadCase, match="“anti 19999” twice"):
        read_cases(json.dumps([{"weapon": {"type": "melee", "damage": 1, "abilities": abilities}}]).encode())
