import datetime

import pytest
from django.utils import translation

from common.refusals import Refused
from engine.data.stats import SHEET_STATS
from missions.importing.template import FORMATS
from missions.importing.units import Model, Weapon
from tests.missions.importing.files import SHEET, as_xlsx, read, sheet_rows

ENGLISH = (
    "Name,Class,Move,Strength,Toughness,Wounds,Melee,Ballistic,Save,Weapon,Type,Range,Attacks,Damage,AP,"
)
ITALIAN_EXCEL = "\r\n".join(map(";".join, sheet_rows()))
BODY = SHEET.partition("\n")[2]


def test_a_row_with_no_name_continues_the_one_above():
    first, second = read(SHEET).units
    assert first.models == [
        Model(
            "Taddeo D’Alò",
            1,
            "sniper",
            **dict(zip(SHEET_STATS, (6, 4, 3, 5, 4, 3, 5), strict=False)),
            weapons=[
                Weapon("Spingarda", "ranged", 30, "1", None, None, 2, "3", ["heavy", "melta 2"]),
                Weapon("Stiletto", "melee", None, "2", None, None, 0, "1"),
            ],
        )
    ]
    assert (second.models[0].class_id, first.losses, second.losses) == (None, [], [])


@pytest.mark.parametrize(
    "data",
    [
        ITALIAN_EXCEL.encode("cp1252"),
        ITALIAN_EXCEL.encode("utf-8-sig"),
        ITALIAN_EXCEL.replace(";", "\t").encode("utf-16"),
        "sep=;\r\nLa banda;;\r\n\r\n" + ITALIAN_EXCEL.replace(";30;", ";30,00;") + "\r\n;;;\r\n",
        f"{ENGLISH}Abilities\n" + BODY.replace("Cecchino", "SNIPER").replace("distanza", "Ranged"),
        SHEET.replace(",30,", ',30",').replace(",3,2,", ",3,-2,"),
        SHEET.replace(",,,,,,,,,", "Taddeo D’Alò,Cecchino,6,4,3,5,4+,3+,5+,"),
        SHEET.replace(BODY, f",,pollici\n{BODY}Totale,,11,9,7,8\n"),
        as_xlsx([["La banda"], [], *sheet_rows()]),
        as_xlsx([row[::-1] for row in sheet_rows()]),
    ],
    ids=lambda _data: "",
)
def test_files_as_people_save_them_read_like_the_clean_one(data):
    assert read(data).units == read(SHEET).units


@pytest.mark.parametrize("date", ["03-gen", "1-Mar", "01/03/2025", "2025-03-01", "45717"])
def test_a_date_is_refused_by_row_and_column(date):
    with pytest.raises(Refused, match=rf"Row 4, column “Danno”.*date \({date}\)"):
        read(SHEET.replace("D3", date))


def test_so_is_a_date_in_a_workbook():
    rows = sheet_rows()
    rows[1][12] = datetime.date(2025, 3, 1)
    with pytest.raises(Refused, match=r"Row 2, column “Attacchi”.*date"):
        read(as_xlsx(rows))


def test_what_cannot_be_read_is_listed_by_field():
    reading = read(SHEET.replace("Cecchino,6", "Mago,veloce").replace("Abilità", "Abilità,Punti"))
    assert [loss.field for loss in reading.units[0].losses] == ["Movement", "Class"]
    assert reading.units[0].models[0].move is None
    assert [loss.field for loss in reading.losses] == ["Punti"]


@pytest.mark.parametrize("language", ["it", "en"])
@pytest.mark.parametrize("extension", FORMATS)
def test_the_template_reads_with_nothing_lost(language, extension):
    with translation.override(language):
        reading = read(FORMATS[extension][0]())
    assert [(len(unit.models[0].weapons), unit.models[0].count) for unit in reading.units] == [(2, 1), (1, 5)]
    assert not reading.losses + [loss for unit in reading.units for loss in unit.losses]
