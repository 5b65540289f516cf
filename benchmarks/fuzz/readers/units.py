"""Rosters and spreadsheets, from the file to enemy profiles in the library."""

import csv
from copy import deepcopy
from io import BytesIO, StringIO
from random import Random
from typing import Any
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZipFile

import msgspec
from hypothesis import strategies as st

from benchmarks.fuzz.mutants import as_json, files, filled, spliced, trees, utf8, zipped
from benchmarks.fuzz.readers.table import user
from benchmarks.fuzz.trial import Bombs, Reader
from common.refusals import Refused
from engine.procedures.arrivals import check_sheet
from missions.importing import template
from missions.importing.files import read_units
from missions.importing.fitting import Fitter
from missions.importing.limits import MOST_BYTES, MOST_ROWS, MOST_UNPACKED
from missions.importing.offers import Offer, Preview, preview
from missions.importing.rosters import GAME_SYSTEMS
from missions.importing.services import import_profiles

Tree = dict[str, Any]
SHEET = "xl/worksheets/sheet1.xml"


def _profile(kind: str, name: str, **values: str) -> Tree:
    written = [{"name": key, "$text": text} for key, text in values.items()]
    return {"name": name, "typeName": kind, "characteristics": written}


def _selection(kind: str, name: str, number: int, profiles: list[Tree], *inside: Tree) -> Tree:
    return {"name": name, "type": kind, "number": number, "profiles": profiles, "selections": list(inside)}


def _roster(*units: Tree) -> Tree:
    return {"roster": {"gameSystemId": GAME_SYSTEMS[0], "forces": [{"selections": list(units)}]}}


BODY = _profile("Unit", "Guardia", M='6"', T="3", SV="5+", W="1", InSv="-")
GUN = _profile(
    "Ranged Weapons", "Fucile", Range='24"', A="1", BS="4+", S="3", AP="-1", D="D3", Keywords="Heavy"
)
BLADE = _profile("Melee Weapons", "Daga", Range="Melee", A="2", WS="3+", S="4", AP="0", D="1", Keywords="-")
WARD = _profile("Abilities", "Invulnerable Save", Description="4+")
GUARD = _selection("model", "Guardia", 4, [], _selection("upgrade", "Armi", 4, [GUN, BLADE]))
SHIELD = _profile(
    "Abilities", "Scudo", Description="The bearer has a 4+ invulnerable save, and a long shadow."
)
MODES = [GUN | {"name": "➤ Mortaio - vicino"}, GUN | {"name": "➤ Mortaio - lontano (Hunter: VEHICLE)"}]
GUNNER = _selection("model", "Artigliere", 1, [], _selection("upgrade", "Mortaio", 1, MODES))
CORPORAL = _selection("model", "Caporale", 1, [BODY, WARD], _selection("upgrade", "Daga", 1, [BLADE, SHIELD]))
CORPORAL |= {"customName": "Nino", "customNotes": "Zoppica.", "rules": [{"name": "Feel No Pain 5+"}]}
ROSTER = _roster(
    _selection("unit", "Guardie", 1, [BODY], GUARD, GUNNER, CORPORAL) | {"categories": [{"name": "Fanti"}]}
)


def _element(tag: str, content: Any) -> str:
    parts = {name: value for name, value in content.items() if name} if isinstance(content, dict) else {}
    plain = {name: str(value) for name, value in parts.items() if not isinstance(value, list)}
    inside = escape(plain.pop("$text", "")) + "".join(
        f"<{name}>{''.join(_element(name[:-1], child) for child in children)}</{name}>"
        for name, children in parts.items()
        if isinstance(children, list)
    )
    return f"<{tag}{''.join(f' {name}={quoteattr(value)}' for name, value in plain.items())}>{inside}</{tag}>"


def _as_xml(tree: Tree) -> bytes:
    return utf8(_element("roster", tree.get("roster")))


def _as_csv(rows: list[Any]) -> bytes:
    csv.writer(text := StringIO()).writerows(row if isinstance(row, list) else [row] for row in rows)
    return utf8(text.getvalue())


def _filled(offer: Offer) -> Offer:
    """A 2 fits every cell."""
    model = deepcopy(offer.model)
    assert all(gap.title(model) and gap.wanted and gap.fill(model, "2") for gap in offer.gaps)
    return Offer(offer.number, model, offer.losses)


class Units(Reader):
    runs, refusal = 4000, Refused

    def __init__(self) -> None:
        self.owner = user("Importer")

    def read(self, data: bytes) -> list[Preview]:
        reading = read_units(BytesIO(data))
        return [preview(reading, fit) for fit in (Fitter.enemy, Fitter.character)]

    def use(self, result: list[Preview]) -> None:
        for shown in result:
            carried = msgspec.json.decode(msgspec.json.encode(shown), type=Preview)
            for offer in carried.offers:
                check_sheet(_filled(offer).sheet)
                assert offer.stat_line
                assert offer.model.name
                assert offer.values
        for profile in import_profiles(self.owner, list(map(_filled, result[0].offers))):
            profile.clean_fields()


class Rosters(Units):
    def __init__(self) -> None:
        super().__init__()
        packed = zipped({"a.ros": _as_xml(ROSTER)})
        self.samples = [as_json(ROSTER), _as_xml(ROSTER), packed]
        self.mutants = files([ROSTER]) | files([ROSTER], _as_xml) | spliced([packed])

    def bombs(self) -> Bombs:
        def unit(profiles: list[Tree], *inside: Tree) -> bytes:
            return as_json(_roster(_selection("unit", "Orda", 1, profiles, *inside)))

        def name(seed: int) -> str:
            return "".join(Random(seed).choices([chr(0x4E00 + n) for n in range(110)], k=1000))

        laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
        models = [_selection("model", name(n), 1, []) for n in range(100)]
        unlike = [
            _selection("model", "Orco", 1, [BODY, *(GUN | {"name": f"{n} {k}"} for k in range(5))])
            for n in range(100)
        ]
        attributes = b"".join(b' a%x=""' % n for n in range(1_800_000))
        return {
            "random bytes": lambda: b"x" + Random(1).randbytes(MOST_BYTES - 1),
            "accents": lambda: filled(MOST_BYTES, b"", "à è ì ".encode("cp1252")),
            "too large": lambda: bytes(MOST_BYTES + 1),
            "JSON nesting": lambda: b"[" * MOST_BYTES,
            "JSON lists": lambda: filled(MOST_BYTES, b"[", b"[],", b"0]"),
            "JSON numbers": lambda: filled(MOST_BYTES, b"[", b"1.5,", b"0]"),
            "zipped JSON lists": lambda: zipped({"a.ros": filled(MOST_UNPACKED, b"[", b"[],", b"0]")}),
            "XML nesting": lambda: filled(MOST_BYTES, b"", b"<a>"),
            "XML elements": lambda: filled(MOST_BYTES, b"<roster>", b"<a/>"),
            "XML entities": lambda: utf8(f'<!DOCTYPE r [<!ENTITY e0 "ha">{laughs}]><roster>&e12;</roster>'),
            "XML attributes": lambda: b"<roster" + attributes + b"/>",
            "zipped XML text": lambda: zipped({"a.ros": filled(MOST_UNPACKED, b"<roster>", b"&lt;\n")}),
            "zipped XML comments": lambda: zipped({"a.ros": filled(MOST_UNPACKED, b"<roster>", b"<!---->")}),
            "zipped XML tag": lambda: zipped({"a.ros": filled(MOST_UNPACKED, b'<roster a="', b"x")}),
            "zip bomb": lambda: zipped({"a.ros": bytes(MOST_UNPACKED + 1)}),
            "zip entries": lambda: zipped({f"{n:x}": b"" for n in range(200_000)}),
            "profiles": lambda: unit([BODY | {"name": name(n)} for n in range(1000)], *models),
            "weapons": lambda: unit(
                [GUN] * 20_000, *[_selection("model", str(n), 1, []) for n in range(100)]
            ),
            "wards": lambda: unit([WARD] * 20_000, *models),
            "squads": lambda: as_json(_roster(*[_selection("unit", "Orda", 1, [], *unlike)] * 30)),
            "units": lambda: as_json(_roster(*[_selection("model", "Orco", 1, [BODY, GUN])] * MOST_ROWS)),
        }


class Spreadsheets(Units):
    def __init__(self) -> None:
        super().__init__()
        self.samples = [template.as_csv(), workbook := template.as_xlsx()]
        self.rows = list(csv.reader(StringIO(self.samples[0].decode("utf-8-sig")), delimiter=";"))
        with ZipFile(BytesIO(workbook)) as archive:
            self.parts = {name: archive.read(name) for name in archive.namelist()}
        spoilt = st.sampled_from([SHEET, *self.parts]).flatmap(
            lambda name: spliced([self.parts[name]]).map(lambda part: zipped(self.parts | {name: part}))
        )
        self.mutants = (
            files([self.rows], _as_csv) | trees([self.rows]).map(_as_csv) | spoilt | spliced([workbook])
        )

    def bombs(self) -> Bombs:
        def stuffed(name: str, mark: bytes, piece: bytes, size: int = MOST_UNPACKED - 2**20) -> bytes:
            before, after = self.parts[name].split(mark, 1)
            return zipped(self.parts | {name: filled(size, before, piece, mark + after)})

        header, end = _as_csv(self.rows[:1]), b"</sheetData>"
        tab = b'<sheet name="a" sheetId="1" r:id="rId1"/>'
        return {
            "blank lines": lambda: filled(MOST_BYTES, header, b"\n"),
            "blank cells": lambda: filled(MOST_BYTES, header, b"\t,\t\n"),
            "one row": lambda: filled(MOST_BYTES, header, b"a,"),
            "quoted cells": lambda: filled(MOST_BYTES, header, b'"a" b,'),
            "one cell": lambda: filled(MOST_BYTES, header, b"a"),
            "rows": lambda: filled(MOST_BYTES, header, _as_csv(self.rows[1:2])),
            "full rows": lambda: header + (",".join(["é" * 19] * 100) + "\n").encode() * MOST_ROWS,
            "sheets": lambda: header + b"".join(b"Orco %d,,5,5,4,3\n" % n for n in range(MOST_ROWS)),
            "workbook rows": lambda: stuffed(SHEET, end, b"<row/>"),
            "workbook cells": lambda: stuffed(SHEET, b"</row></sheetData>", b"<c/>"),
            "workbook far cells": lambda: stuffed(SHEET, end, b'<row><c r="XFD9"/></row>', 2**21),
            "workbook far row": lambda: stuffed(SHEET, end, b'<row r="4000000000"/>', 2**14),
            "workbook formulas": lambda: stuffed(SHEET, end, b"<row><c><f>A1</f></c></row>", 2**21),
            "workbook merges": lambda: stuffed(
                SHEET, b"</worksheet>", b'<mergeCell ref="A1:XFD1048576"/>', 2**23
            ),
            "workbook styles": lambda: stuffed("xl/styles.xml", b"</cellXfs>", b"<xf/>"),
            "workbook tabs": lambda: stuffed("xl/workbook.xml", b"</sheets>", tab, 2**21),
        }
