import csv
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from common.refusals import Refused
from missions.catalogue.datasheets import MOST_DATASHEETS, MOST_LINES, read_export
from missions.catalogue.files import MOST_FILES, MOST_UNPACKED
from missions.catalogue.tables import MOST_BAD_ROWS, MOST_ROWS
from tests.missions.catalogue.export import TABLES, UNUSED, export, written, zipped

WARGEAR = "Datasheets_wargear.csv"


def read(files):
    return read_export(list(files.values()))


def units(path):
    call_command("units", str(path), stdout=(printed := StringIO()), stderr=StringIO())
    return json.loads(printed.getvalue())


@pytest.fixture
def folder(tmp_path):
    for name, data in export().items():
        (tmp_path / name).write_bytes(data)
    return tmp_path


def test_the_command_lists_every_weapon_of_each_datasheet(folder):
    guard, dredger, warden, crew, namesake, wreck = units(folder)
    assert [(model["name"], model["count"], model["wounds"]) for model in guard["models"]] == [
        ("Bosun", 1, 2),
        ("Harbour Guards", 4, 1),
    ]
    [model] = dredger["models"]
    assert [
        (one["name"], one["count"], one["total"], one["ap"], one["damage"]) for one in model["weapons"]
    ] == [
        ("Repeater", 4, 4, 0, "1"),
        ("Silt cannon – spray", 1, 1, 0, "1"),
        ("Silt cannon – slug", 1, 1, 3, "D6+1"),
        ("Anchor launcher", 1, 1, 1, None),
        ("Dredging claw", 1, 1, 2, "2"),
    ]
    assert guard["models"][0]["weapons"][0]["abilities"] == ["rapid fire 1", "assault"]
    assert [unit["models"][0]["move"] for unit in (warden, crew, namesake, wreck)] == [5, 6, 7, None]
    assert wreck["models"][0]["weapons"] == []


def test_the_command_takes_a_zip_too(folder):
    (folder / "all.zip").write_bytes(zipped(export() | {"__MACOSX/._Factions.csv": b"\0\5\x16\7"}))
    assert units(folder / "all.zip") == units(folder)


@pytest.mark.parametrize("name", TABLES | UNUSED)
def test_one_file_alone_is_refused_naming_the_others(folder, name):
    with pytest.raises(CommandError) as refusal:
        units(folder / name)
    assert set(str(refusal.value).partition("Missing: ")[2][:-1].split(", ")) == set(TABLES) - {name}


def test_a_file_is_known_by_its_header_and_may_come_twice():
    files = list(export().values())
    assert read_export([*reversed(files), files[0]]) == read(export())


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", ";,|")
def test_a_file_that_a_spreadsheet_program_saved_again_reads_the_same(separator, quoting):
    rows = csv.writer(text := StringIO(), delimiter=separator, quoting=quoting)
    rows.writerows(line.lstrip("0").split("|") for line in TABLES[WARGEAR])
    assert read(export() | {WARGEAR: text.getvalue().encode()}) == read(export())


def test_a_spreadsheet_with_a_column_of_links_is_not_taken_for_the_export(tmp_path):
    (tmp_path / "own.csv").write_text("ID,Name,Link,Move,Toughness,Wounds,Save\n1,Crab,,4,5,2,3+")
    assert [unit["name"] for unit in units(tmp_path / "own.csv")] == ["Crab"]


def test_a_line_break_in_a_text_does_not_cut_its_row():
    found = read(export(Datasheets_abilities=["000000002|1|||Bilge|One.\r\n\r\nTwo.|Datasheet|"]))
    assert (found.datasheets[1].abilities[0].text.split(), found.losses) == (["One.", "Two."], [])


@pytest.mark.parametrize("row", ["000000002|Vehicle", "000000002|Walker|a|b|c"])
def test_a_row_with_the_wrong_cells_is_named_and_the_rest_are_kept(row):
    found = read(export(Datasheets_keywords=[row, "000000002|Smoke||false"]))
    assert [keyword.word for keyword in found.datasheets[1].keywords] == ["Vehicle", "Smoke"]
    assert [str(loss) for loss in found.losses] == [
        "Datasheets_keywords.csv: These lines have too many or too few cells, and are left out: 7."
    ]


def test_a_datasheet_with_too_many_rows_is_left_out_and_named():
    found = read(export(Datasheets_keywords=["000000002|Walker||false"] * MOST_LINES))
    assert "Dredger" not in [datasheet.name for datasheet in found.datasheets]
    assert "Dredger" in str(*found.losses)


def _with(name, data):
    return lambda: export() | {name: data()}


REFUSALS = {
    "Missing: Datasheets_wargear.csv.": _with(WARGEAR, lambda: b""),
    "wargear.csv is damaged or incomplete at line 17": _with(WARGEAR, lambda: export()[WARGEAR][:-9]),
    "wargear.csv is not in UTF-8": _with(
        WARGEAR, lambda: export()[WARGEAR].decode("utf-8-sig").encode("cp1252")
    ),
    "wargear.csv has no rows": _with(WARGEAR, lambda: written(TABLES[WARGEAR][:1])),
    "wargear.csv tells of none of these": _with(
        WARGEAR, lambda: export()[WARGEAR].replace(b"00000000", b"7")
    ),
    "both Factions.csv": _with("Factions (1).csv", lambda: written(TABLES["Factions.csv"][:2])),
    "two datasheets with the id 000000002": lambda: export(Datasheets=["000000002|Barge|HG||"]),
    "Factions.csv is damaged or incomplete at line 4": lambda: export(
        Factions=["a|b|c|d"] * (MOST_BAD_ROWS + 1)
    ),
    "Factions.csv is damaged": lambda: export(Factions=["a|b|" + "c" * 200_000]),
    "more than 50000 rows": lambda: export(Factions=["a|b|c"] * MOST_ROWS),
    "more than 5000 datasheets": lambda: export(
        Datasheets=[f"9{n}|Skiff|HG||" for n in range(MOST_DATASHEETS)]
    ),
    "The file is damaged": lambda: {"zip": zipped(export())[:-30]},
    "larger than 20 MB": lambda: {"zip": zipped({WARGEAR: export()[WARGEAR] + bytes(MOST_UNPACKED)})},
    "more than 100 files": lambda: {"zip": zipped(dict.fromkeys(range(MOST_FILES + 1), b""))},
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refused, match=cause):
        read(REFUSALS[cause]())
