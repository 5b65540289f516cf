import json
import random

import pytest
from django.core.management import CommandError, call_command

from common.refusals import Refused
from missions.importing.fitting import Fitter
from missions.importing.limits import MOST_BYTES, MOST_ROWS, MOST_UNPACKED
from missions.importing.offers import preview
from tests.missions.importing.files import (
    SHEET,
    as_json,
    as_xlsx,
    as_xml,
    guards,
    read,
    roster,
    sheet_rows,
    zipped,
)

XML, JSON = as_xml(roster(guards())), as_json(roster(guards()))
HEADER = SHEET.splitlines(keepends=True)[0]


def rows(count):
    return HEADER + "".join(f"Orco {n},,5,5,4,3\n" for n in range(count))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: as_xml(roster(game="other", gameSystemName="Giostra 2")), "“Giostra 2”, another game"),
        (lambda: zipped(as_xml(roster(), "catalogue"), "a.cat"), "catalogue.*export its roster"),
        (lambda: XML[:-40], "damaged"),
        (lambda: JSON[:-40], "damaged"),
        (lambda: zipped(XML)[:-40], "damaged"),
        (lambda: zipped("<a", "xl/workbook.xml"), "damaged"),
        (lambda: '<!DOCTYPE r [<!ENTITY a "b">]><roster>&a;</roster>', "damaged"),
        (lambda: SHEET + '"Mezzo', "damaged"),
        (lambda: "", "empty"),
        (lambda: HEADER, "no units"),
        (lambda: as_xml(roster()), "no units"),
        (lambda: "[{}]", "neither a roster"),
        (lambda: "Cara nonna,\nciao", "headers"),
        (lambda: b"\xd0\xcf\x11\xe0", "old or password-protected"),
        (lambda: SHEET.replace("Classe", "Forza"), "twice"),
        (lambda: b"x" * (MOST_BYTES + 1), "20 MB"),
        (lambda: zipped(bytes(MOST_UNPACKED + 1)), "100 MB"),
        (lambda: "<a>" * 65, "64 levels"),
        (lambda: "[" * 65 + "]" * 65, "64 levels"),
        (lambda: "[" * 100_000, "64 levels"),
        (lambda: rows(MOST_ROWS + 1), "5000 rows"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(Refused, match=cause):
        read(make())


def test_the_most_rows_are_read():
    assert len(read(rows(MOST_ROWS)).units) == MOST_ROWS


@pytest.mark.parametrize("sound", [XML, JSON, zipped(XML), SHEET.encode(), as_xlsx(sheet_rows())], ids=len)
def test_a_mangled_file_gives_sheets_or_a_refusal(sound):
    chance, refused = random.Random(1), 0
    for _ in range(60):
        data = bytearray(sound)
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.choice(b'\0\xff09-+*D",<{a')
        try:
            offers = preview(read(bytes(data)), Fitter.enemy).offers
        except Refused:
            refused += 1
        else:
            assert all(offer.values.wounds.value > 0 for offer in offers)
    assert refused


def test_the_command_prints_units_and_warns_apart(tmp_path, capsys):
    (file := tmp_path / "list.rosz").write_bytes(XML)
    call_command("units", str(file))
    printed = capsys.readouterr()
    (unit,) = json.loads(printed.out)
    assert [(model["count"], model["class"], model["save"]) for model in unit["models"]] == [
        (4, None, 5),
        (1, None, 5),
    ]
    assert [(weapon["count"], weapon["total"]) for weapon in unit["models"][0]["weapons"]] == [(1, 4), (1, 4)]
    assert printed.err == ""
    file.write_text(SHEET.replace(",30,", ",6-36,"), encoding="utf-8")
    call_command("units", str(file))
    printed = capsys.readouterr()
    assert json.loads(printed.out)[0]["models"][0]["weapons"][0]["range"] is None
    assert printed.err == "Taddeo D’Alò: Spingarda · Range: The file has “6-36”.\n"
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("units", str(tmp_path / "missing"))
