"""Wahapedia's export, from its zip to the sheets that are made of its datasheets."""

from typing import Any

from django.http import QueryDict
from hypothesis import strategies as st

from benchmarks.fuzz.mutants import either, filled, spliced, trees, utf8, zipped
from benchmarks.fuzz.readers.units import Units
from benchmarks.fuzz.trial import Bombs
from missions.catalogue.files import MOST_BYTES, MOST_FILES, MOST_UNPACKED
from missions.catalogue.forms import DatasheetForm
from missions.catalogue.search import entries_of
from missions.catalogue.services import load_catalogue
from missions.catalogue.tables import CELL_LENGTH, Table
from missions.importing.fitting import Fitter
from missions.importing.offers import Preview, preview
from missions.importing.units import Reading

TABLES = {
    Table.DATASHEETS: """id|name|faction_id|loadout
1|Harbour Guard|HG|<b>The Bosun is equipped with:</b> gaff.<br><b>Every Guard is equipped with:</b> carbine.
2|Dredger|HG|<b>This model is equipped with:</b> 4 repeaters; silt cannon; pearl amulet.""",
    Table.MODELS: """datasheet_id|name|M|T|Sv|inv_sv|inv_sv_descr|W
1|GUARD|6"|3|5+|-||1
1|BOSUN|6"|4*|4+|4||2
2||8"|9|3+|5*|* Against ranged attacks only.|12""",
    Table.WARGEAR: """datasheet_id|line|name|description|range|type|A|BS_WS|S|AP|D
1|1|Carbine|<a href="/r#a">rapid fire 1</a>, assault|24|Ranged|1|4|3|-0|1
1|2|Gaff||Melee|Melee|1|4|3|0|1
2|1|Repeater||18|Ranged|2|4|5|0|*
2|2|Silt cannon – spray|torrent|12|Ranged|D6|N/A|4|0|1
2|2|Silt cannon – slug||36|Ranged|1|4|10|-3|D6+1""",
    Table.COMPOSITION: """datasheet_id|line|description
1|1|1 Bosun and 4-9 Guards
1|2|OR
1|3|2 Bosuns and 8 Guards
2|1|1 Dredger – <span class="kwb">EPIC</span>""",
    Table.KEYWORDS: """datasheet_id|keyword|model
1|Officer|BOSUN MODEL
2|Vehicle|""",
    Table.ABILITIES: """datasheet_id|ability_id|name|description|type|parameter
1|11|||Core|5+
1||High Water|Once:<ul><li>sing &amp; wade.</li></ul>|Datasheet|
2||Pearl Amulet|The bearer has a 4+ invulnerable save.|Wargear|""",
    Table.SHARED_ABILITIES: "id|name|legend|faction_id|description\n11|Feel No Pain|||Some shrug off wounds.",
    Table.FACTIONS: "id|name|link\nHG|Harbour Guild|",
}


def _written(rows: Any) -> bytes:
    cells = (row.values() if isinstance(row, dict) else [row] for row in rows)
    return utf8("".join("|".join(map(str, row)) + "|\r\n" for row in cells))


def _rows(text: str) -> list[dict[str, str]]:
    """Cells have their column's name, so that each column is spoilt as often as any other."""
    lines = [line.split("|") for line in text.splitlines()]
    return [dict(zip(lines[0], line, strict=True)) for line in lines]


def sent_as_it_opens(datasheet: Any, listed: Any = None, *, as_character: bool) -> DatasheetForm:
    sent = QueryDict(mutable=True)
    opened = DatasheetForm(None, datasheet, listed, as_character=as_character)
    sent.update({field.name: str(field.value()) for field in opened if field.value()})
    return DatasheetForm(sent, datasheet, as_character=as_character)


class Catalogues(Units):
    runs = 5000

    def __init__(self) -> None:
        super().__init__()
        rows = {str(name): _rows(text) for name, text in TABLES.items()}
        self.files = {name: _written(table) for name, table in rows.items()}
        self.samples = [zipped(self.files)]
        words = [cell for table in rows.values() for row in table for cell in row.values()]
        spoilt = {
            name: either(*[trees([table], words).map(_written)] * 4, spliced([self.files[name]]))
            for name, table in rows.items()
        }
        one_spoilt = st.sampled_from(list(rows)).flatmap(
            lambda name: spoilt[name].map(lambda data: zipped(self.files | {name: data}))
        )
        self.mutants = either(*[one_spoilt] * 9, spliced(self.samples))

    def read(self, data: bytes) -> list[Preview]:
        load_catalogue(self.owner, [data])
        datasheets = [entry.datasheet for entry in entries_of(self.owner)[:3]]
        shown = []
        for as_character, fit in ((False, Fitter.enemy), (True, Fitter.character)):
            forms = [sent_as_it_opens(datasheet, as_character=as_character) for datasheet in datasheets]
            shown.append(preview(Reading([form.unit() for form in forms if form.is_valid()]), fit))
        return shown

    def bombs(self) -> Bombs:
        def stuffed(name: Table, row: bytes, size: int = MOST_UNPACKED - 2**20) -> bytes:
            return zipped(self.files | {name: filled(size, self.files[name], row)})

        def long_rows(name: Table, before: bytes, piece: bytes) -> bytes:
            return stuffed(name, filled(CELL_LENGTH, before, piece, b"|\r\n"), 2**20)

        return {
            "too large": lambda: bytes(MOST_BYTES + 1),
            "zip bomb": lambda: stuffed(Table.FACTIONS, b"\0", MOST_UNPACKED + 1),
            "zip entries": lambda: zipped({str(n): b"" for n in range(1000 * MOST_FILES)}),
            "one line": lambda: stuffed(Table.KEYWORDS, b"|"),
            "blank lines": lambda: stuffed(Table.KEYWORDS, b"\n"),
            "rows": lambda: stuffed(Table.KEYWORDS, b"1|a||\n"),
            "weapons": lambda: stuffed(Table.WARGEAR, b"1|3|Gaff||Melee|Melee|1|4|3|0|1|\n", 2**20),
            "tags": lambda: long_rows(Table.DATASHEETS, b"1|Guard|HG|", b"<b"),
            "kinds": lambda: long_rows(Table.COMPOSITION, b"2|1|", b"1 a and "),
        }
