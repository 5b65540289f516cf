"""Small invented files of the shapes that army builders and spreadsheets write."""

import csv
import json
from io import BytesIO, StringIO
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from missions.importing.files import read_units
from missions.importing.fitting import Fitter
from missions.importing.offers import preview

TENTH, ELEVENTH = "sys-352e-adc2-7639-d6a9", "sys-352e-adc2-7639-d610"

SHEET = """\
Nome,Classe,Movimento,Forza,Costituzione,PF,Mischia,Balistica,Armatura,Arma,Tipo,Gittata,Attacchi,Danno,AP,Abilità
Taddeo D’Alò,Cecchino,6,4,3,5,4+,3+,5+,Spingarda,distanza,30,1,3,2,"heavy, melta 2"
,,,,,,,,,Stiletto,mischia,,2,1,0,
Orco,,5,5,4,3,4+,6+,5+,Clava,mischia,,2,D3,1,
"""


def profile(kind, name, **values):
    written = [{"name": key, "$text": text} if text else {"name": key} for key, text in values.items()]
    return {"name": name, "typeName": kind, "characteristics": written}


def body(name="Guardia", **values):
    return profile("Unit", name, **{"M": '6"', "T": "3", "SV": "5+", "W": "1"} | values)


def gun(name="Fucile", **values):
    usual = {
        "Range": '24"',
        "A": "1",
        "BS": "4+",
        "S": "3",
        "AP": "-1",
        "D": "D3",
        "Keywords": "Rapid Fire 1",
    }
    return profile("Ranged Weapons", name, **usual | values)


def blade(name="Daga", **values):
    usual = {"Range": "Melee", "A": "2", "WS": "3+", "S": "4", "AP": "0", "D": "1", "Keywords": "-"}
    return profile("Melee Weapons", name, **usual | values)


def ability(name, text):
    return profile("Abilities", name, Description=text)


def selection(kind, name, number, *parts, **more):
    groups = {
        "profiles": [part for part in parts if "typeName" in part],
        "selections": [part for part in parts if "typeName" not in part],
    }
    return {"name": name, "type": kind, "number": number, **{k: v for k, v in groups.items() if v}, **more}


def gear(number, *profiles):
    return selection("upgrade", profiles[0]["name"], number, *profiles)


def guards():
    return selection(
        "unit",
        "Guardie",
        1,
        body(),
        ability("Disciplina", "Non arretrano."),
        selection("model", "Guardia", 4, gear(4, gun()), gear(4, blade())),
        selection("model", "Caporale Niccolò", 1, body(W="2"), gear(2, gun("Pistola")), gear(1, blade())),
        categories=[{"name": "Fanteria"}, {"name": "Faction: Presidio"}],
    )


def roster(*units, game=TENTH, **more):
    setting = selection("upgrade", "Dimensione", 1)
    forces = [{"name": "Armata", "selections": [setting, *units]}]
    return {"gameSystemId": game, "gameSystemName": "Un gioco", "forces": forces} | more


def as_json(tree):
    return json.dumps({"roster": tree}, ensure_ascii=False, indent=1).encode()


def as_xml(tree, tag="roster"):
    def fill(element, content):
        for name, value in content.items():
            if isinstance(value, list):
                wrapper = SubElement(element, name)
                for child in value:
                    fill(SubElement(wrapper, name.replace("ies", "ys")[:-1]), child)
            elif name == "$text":
                element.text = value
            else:
                element.set(name, str(value))
        return element

    return tostring(fill(Element(tag, xmlns="urn:invented"), tree), encoding="utf-8", xml_declaration=True)


def zipped(content, name="any name.ros"):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


def sheet_rows():
    return list(csv.reader(StringIO(SHEET)))


def as_xlsx(rows, merged=(), hidden=()):
    workbook, content = Workbook(), BytesIO()
    for row in rows:
        workbook.active.append([int(cell) if str(cell).isdigit() else cell or None for cell in row])
    for cells in merged:
        workbook.active.merge_cells(cells)
    for number in hidden:
        workbook.active.row_dimensions[number].hidden = True
    workbook.save(content)
    return content.getvalue()


def read(data):
    return read_units(BytesIO(data.encode() if isinstance(data, str) else data))


def offers(data, fit=Fitter.enemy):
    return preview(read(data), fit).offers


def small_roster(name):
    return Path(__file__).with_name("rosters").joinpath(f"{name}.json").read_bytes()
