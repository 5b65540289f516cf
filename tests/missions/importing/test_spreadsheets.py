import datetime

import pytest
from django.utils import translation

from common.refusals import Refused
from engine.data.stats import SHEET_STATS
from missions.importing.template import FORMATS
from missions.importing.units import Model, Reminder, Weapon
from tests.missions.importing.files import SHEET, as_xlsx, offers, read, sheet_rows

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
        "[Bozza] Nemici\n" + SHEET,
        "<Bozza> {Nemici}\n" + SHEET,
        "{Bozza}\n" + SHEET,
        SHEET.replace(",AP,", ",PA,"),
        SHEET.replace("Forza,Costituzione", "Forza/Costituzione")
        .replace("6,4,3,5", "6,4/3,5")
        .replace("5,5,4,3", "5,5 / 4,3")
        .replace(",,,,,,,,,", ",,,,,,,,"),
        ITALIAN_EXCEL.replace("\r\n", "\r").encode("mac_roman"),
        as_xlsx(sheet_rows(), merged=[f"{column}2:{column}3" for column in "ABCDEFGHI"]),
        as_xlsx([["La banda"], [], *sheet_rows()]),
        as_xlsx([row[::-1] for row in sheet_rows()]),
    ],
    ids=lambda _data: "",
)
def test_files_as_people_save_them_read_like_the_clean_one(data):
    assert read(data).units == read(SHEET).units


@pytest.mark.parametrize("date", ["03-gen", "1-Mar", "01/03/2025", "2025-03-01", "45717"])
def test_a_date_is_named_and_asked_for(date):
    data = SHEET.replace("D3", date)
    assert notes(data)[0].startswith(f"Row 4: Excel has turned these into dates: Danno ({date}).")
    assert asked(data) == [[], [("damage", date)]]


@pytest.mark.parametrize("date", [datetime.date(2025, 8, 7), "07/08/2025"])
def test_a_date_gives_neither_value_of_a_pair(date):
    data = as_xlsx([["Nome", "PF", "Forza/Costituzione"], ["Orco", "1", date]])
    assert [(model.strength, model.toughness) for model in models(data)] == [(None, None)]
    assert "into dates" in notes(data)[0]


def test_what_cannot_be_read_is_listed_by_field():
    reading = read(SHEET.replace("Cecchino,6", "Mago,veloce").replace("Abilità", "Abilità,Punti"))
    assert [loss.field for loss in reading.units[0].losses] == ["Class"]
    assert (reading.units[0].models[0].move, reading.units[0].models[0].unread) == (None, {"move": "veloce"})
    assert [loss.field for loss in reading.losses] == ["Punti"]


@pytest.mark.parametrize("language", ["it", "en"])
@pytest.mark.parametrize("extension", FORMATS)
def test_the_template_reads_with_nothing_lost(language, extension):
    with translation.override(language):
        reading = read(FORMATS[extension][0]())
    assert [(len(unit.models[0].weapons), unit.models[0].count) for unit in reading.units] == [(2, 1), (2, 5)]
    raiders = offers(FORMATS[extension][0]())[1]
    assert ([weapon.count for weapon in raiders.sheet.weapons], len(raiders.sheet.abilities)) == ([0, 1], 1)
    assert not raiders.gaps + raiders.losses
    assert not reading.losses + [loss for unit in reading.units for loss in unit.losses]


def models(data):
    return [unit.models[0] for unit in read(data).units]


def notes(data):
    return list(map(str, read(data).losses))


@pytest.mark.parametrize("encoding", ["mac_roman", "cp1252", "utf-8"])
@pytest.mark.parametrize("name", ["Niccolò", "Sorella Pietà", "Così", "Perché", "Dell’Ombra", "Virtù"])
def test_accents_survive_though_there_are_few(name, encoding):
    text = SHEET.splitlines()[0] + f"\r\n{name},,5,5,4,3,4+,6+,5+,Mazza,mischia,,2,D3,1,lance\r\n"
    (model,) = models(text.encode(encoding))
    assert (model.name, model.weapons[0].abilities) == (name, ["lance"])


@pytest.mark.parametrize("written", ['"Rosso" Bruno', '"""Rosso"" Bruno"'])
def test_a_name_may_begin_with_a_quoted_word(written):
    first, second = models(SHEET.replace("Taddeo D’Alò", written))
    assert (first.name, first.weapons[0].abilities, second.name) == (
        '"Rosso" Bruno',
        ["heavy", "melta 2"],
        "Orco",
    )


@pytest.mark.parametrize(
    "start", [",,,7,,,2+,,,", "Taddeo D’Alò,Cecchino,6,7,3,5,2+,3,5+,", "taddeo d'alò,,,7,,,2,,,"]
)
def test_a_later_weapon_may_have_its_own_strength_and_skill(start):
    first, _second = models(SHEET.replace(",,,,,,,,,", start))
    assert (first.strength, first.melee_skill) == (4, 4)
    assert [(weapon.strength, weapon.skill) for weapon in first.weapons] == [(None, None), (7, 2)]


def test_a_namesake_with_other_wounds_is_another_unit():
    assert [model.wounds for model in models(SHEET.replace("Orco", "Taddeo D’Alò"))] == [5, 3]


def test_a_second_strength_among_the_weapons_columns_is_the_weapons():
    (model,) = models("Nome,Forza/Costituzione,PF,Arma,Forza,Danno\nOrco,7/8,3,Clava,9,2")
    assert (model.strength, model.toughness, model.weapons[0].strength) == (7, 8, 9)


def test_a_merged_cell_holds_for_each_of_its_rows():
    rows = sheet_rows()
    rows.append(["Orchetto", "", "", "2", "3", "1"])
    *_others, small = models(as_xlsx(rows, merged=["C4:C5", "J4:J5", "N4:N9"]))
    assert (small.move, small.weapons[0].name, small.weapons[0].damage) == (5, "Clava", "D3")
    assert len(small.weapons) == 1


def test_a_formula_with_no_stored_value_is_named_and_asked_for():
    rows = sheet_rows()
    rows[3][5] = "=F2+1"
    assert "Row 4: The file has no result for these formulas: PF (=F2+1)." in notes(as_xlsx(rows))[0]
    assert [(gap.key, gap.written) for gap in offers(as_xlsx(rows))[1].gaps] == [("wounds", "=F2+1")]


@pytest.mark.parametrize(("hidden", "weapons", "said"), [(3, [1, 1], "3"), (4, [2], "4"), (2, [1], "2, 3")])
def test_hidden_rows_are_left_out_and_said_to_be(hidden, weapons, said):
    data = as_xlsx(sheet_rows(), hidden=[hidden])
    assert [len(model.weapons) for model in models(data)] == weapons
    assert notes(data) == [f"Sheet · Hidden rows: Left out: {said}."]


def test_counts_and_abilities_have_columns():
    (model,) = models(
        "Nome;Modelli;PF;FNP;Arma;Numero armi;Danno;Abilità;Abilità speciali;Note\n"
        "Guardie;5;1;5+++;Fucile;;1;;Furtivi, Tenaci;Dipinte a metà\n"
        ";;;;Mortaio;1;1;;Eco: ripete tutto. Nebbia: non si vede, mai.\n"
        ";;;;;;;Nuotatori\n"
    )
    assert (model.ignore_wounds, [model.total_of(weapon) for weapon in model.weapons]) == (5, [5, 1])
    assert model.abilities == [
        Reminder("Furtivi"),
        Reminder("Tenaci"),
        Reminder("Notes", "Dipinte a metà"),
        Reminder("Eco", "ripete tutto."),
        Reminder("Nebbia", "non si vede, mai."),
        Reminder("Nuotatori"),
    ]


def test_counts_may_be_in_the_names_as_the_format_writes_them():
    _first, orcs = models(SHEET.replace("Orco", "Orchi x5").replace("Clava", "2x Clava"))
    assert (orcs.name, orcs.count, orcs.weapons[0].name, orcs.weapons[0].total) == ("Orchi", 5, "Clava", 2)


def asked(data):
    return [[(gap.key, gap.written) for gap in offer.gaps] for offer in offers(data)]


def guard(headers, cells, move="Movimento"):
    return f"Nome;{move};F/C;PF;AC;AB;TS;Arma;Danno;{headers}\nGuardia;15;4/4;2;4+;4+;5+;Fucile;1;{cells}"


@pytest.mark.parametrize("unit", [" (cm)", " [cm]", " in cm", " (in centimetri)"])
def test_a_unit_in_a_header_holds_for_its_bare_numbers(unit):
    data = guard(f"Gittata{unit}", '60\n;;;;;;;Arco;1;18"\n;;;;;;;Daga;1;0', move=f"Movimento{unit}")
    (model,) = models(data)
    assert (model.move, [(each.range, each.type) for each in model.weapons]) == (
        6,
        [(24, "ranged"), (18, "ranged"), (None, "melee")],
    )


def test_so_does_one_under_the_header():
    (model,) = models(guard("Gittata", "60").replace("\n", "\n;pollici;;;;;;;;cm\n"))
    assert (model.move, model.weapons[0].range) == (15, 24)


def test_a_length_in_any_other_unit_is_asked_for():
    assert asked(guard("Gittata (m)", "60", move="M")) == [[("range", "60 m")]]


@pytest.mark.parametrize(
    "headers",
    ["Raggio;Colpi;Perforazione;Numero", "Distanza;Att;Pen;N. modelli", "Portata;N. attacchi;PA;Qtà"],
)
def test_other_names_of_columns(headers):
    (model,) = models(guard(headers, "24;3;-2;5"))
    assert (model.count, *((each.range, each.attacks, each.ap) for each in model.weapons)) == (
        5,
        (24, "3", 2),
    )


def test_a_doubtful_header_is_said_to_be_read_and_yields_to_a_plain_one():
    data = guard("Raggio;Colpi;Attacchi;PA", "24;30;2;0")
    assert models(data)[0].weapons[0].attacks == "2"
    assert notes(data) == [
        "Raggio: This column is read as “Range”.",
        "Colpi: This column is not known, and is left out.",
    ]


def test_a_first_column_of_numbers_counts_no_models():
    assert models("Numero,Nome,Movimento,PF\n7,Orco,5,1")[0].count == 1


@pytest.mark.parametrize(
    ("headers", "cells", "keys"),
    [
        ("Fin dove", "24", ["range", "attacks", "ap"]),
        ("Gittata;Raffica;PA", "24;3;", ["attacks"]),
        ("Tipo;Attacchi;Buca", "mischia;2;1", ["ap"]),
        ("Fin dove", "", []),
        ("Punti", "24", []),
    ],
)
def test_a_value_that_may_be_in_a_column_left_out_is_asked_for(headers, cells, keys):
    assert asked(guard(headers, cells)) == [[(key, "") for key in keys]]


@pytest.mark.parametrize(
    ("cells", "is_asked"),
    [
        (";;pistol", True),
        (";-;lance, Fuoco indiretto", True),
        ("Assalto 2;;", True),
        (";;lance", False),
        ("mischia;;pesante", False),
        (";0;pesante", False),
    ],
)
def test_an_ability_that_only_guns_have_asks_for_the_range(cells, is_asked):
    assert asked(guard("Tipo;Gittata;Abilità", cells)) == [[("range", "")] * is_asked]


def test_a_repeated_row_is_one_more_weapon_and_says_so():
    unit = read(SHEET + SHEET.splitlines()[-1]).units[1]
    assert len(unit.models[0].weapons) == 2
    assert [str(loss)[:24] for loss in unit.losses] == ["Clava: Row 5 repeats it,"]


def test_a_unit_with_no_name_is_left_out_with_its_weapons():
    data = SHEET.replace("Orco", "") + ",,,,,,,,,Sasso,mischia,,1,1,0,\nGnomo,,4,2,2,1,5+,5+,6+"
    assert [len(model.weapons) for model in models(data)] == [2, 0]
    assert notes(data) == ["Rows: Left out, having a unit’s values but no name: 4, 5."]


def test_a_formula_is_never_taken_for_words():
    rows = sheet_rows()
    rows[1][0], rows[3][9], rows[3][15] = '=A4&" 2"', "=J2", "=P2"
    (orc,) = models(as_xlsx(rows))
    assert (orc.name, [(each.name, each.abilities) for each in orc.weapons]) == ("Orco", [("Weapon", [])])
    assert notes(as_xlsx(rows))[-1] == "Sheet · Rows whose name is a formula: Left out: 2, 3."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_that_is_cut_in_the_middle_of_a_letter_is_refused(encoding):
    with pytest.raises(Refused, match="damaged"):
        read(f"{SHEET}Pietà".encode(encoding)[:-1])
