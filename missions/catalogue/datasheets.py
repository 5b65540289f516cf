"""A datasheet as the catalogue keeps it: its cells as the export has them, HTML included.

They are interpreted only when it is picked, so loading is quick, and a better reading needs no new load.
"""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec import Struct, convert, field

from common.refusals import Refused, listed
from missions.catalogue.files import tables_in
from missions.catalogue.tables import Row, Table, rows
from missions.importing.units import Loss
from missions.importing.values import brief, tidy

MOST_DATASHEETS = 5000
MOST_LINES = 64
# Enough to find the fault.
_NAMED = 5


class Line(Struct, frozen=True, omit_defaults=True):
    """A row of one of a datasheet's tables. Its fields are stored under the export's names."""


class Profile(Line, frozen=True):
    name: str = ""
    move: str = field(default="", name="m")
    toughness: str = field(default="", name="t")
    save: str = field(default="", name="sv")
    invulnerable: str = field(default="", name="inv_sv")
    invulnerable_note: str = field(default="", name="inv_sv_descr")
    wounds: str = field(default="", name="w")


class WeaponLine(Line, frozen=True):
    name: str = ""
    # The faces of a die that pick this mode.
    dice: str = ""
    abilities: str = field(default="", name="description")
    range: str = ""
    type: str = ""
    attacks: str = field(default="", name="a")
    skill: str = field(default="", name="bs_ws")
    strength: str = field(default="", name="s")
    ap: str = ""
    damage: str = field(default="", name="d")


class AbilityLine(Line, frozen=True):
    name: str = ""
    text: str = field(default="", name="description")
    type: str = ""
    parameter: str = ""
    model: str = ""


class Keyword(Line, frozen=True):
    word: str = field(default="", name="keyword")
    model: str = ""


class Datasheet(Struct, omit_defaults=True):
    name: str
    faction: str = ""
    loadout: str = ""
    composition: list[str] = []
    profiles: list[Profile] = []
    weapons: list[WeaponLine] = []
    abilities: list[AbilityLine] = []
    keywords: list[Keyword] = []


class Export(NamedTuple):
    datasheets: list[Datasheet]
    losses: list[Loss]


def _id(cell: str) -> str:
    # A spreadsheet program drops the leading zeros.
    return cell.lstrip("0")


class _Joiner:
    def __init__(self, tables: dict[Table, bytes]) -> None:
        self.tables = tables
        self.losses: list[Loss] = []
        self.datasheets: dict[str, Datasheet] = {}
        self.too_long: set[str] = set()

    def rows(self, table: Table) -> Iterator[Row]:
        empty = True
        for row in rows(table, self.tables[table], self.losses):
            empty = False
            yield row
        if empty:
            raise Refused(_("%(file)s has no rows. Download it again.") % {"file": table})

    def names(self, table: Table) -> dict[str, str]:
        return {_id(row["id"]): tidy(row["name"])[:200] for row in self.rows(table)}

    def begin(self) -> None:
        factions = self.names(Table.FACTIONS)
        for row in self.rows(Table.DATASHEETS):
            faction = factions.get(_id(row["faction_id"]), tidy(row["faction_id"]))
            datasheet = Datasheet(tidy(row["name"]) or tidy(row["id"]), faction, row["loadout"])
            if self.datasheets.setdefault(_id(row["id"]), datasheet) != datasheet:
                why = _("%(file)s has two datasheets with the id %(id)s. Download it again.")
                raise Refused(why % {"file": Table.DATASHEETS, "id": brief(row["id"])})
            if len(self.datasheets) > MOST_DATASHEETS:
                raise Refused(_("There are more than %(most)s datasheets.") % {"most": MOST_DATASHEETS})

    def lines(self, table: Table) -> Iterator[tuple[Datasheet, Row]]:
        counts = dict.fromkeys(self.datasheets, 0)
        for row in self.rows(table):
            if (key := _id(row["datasheet_id"])) in counts:
                counts[key] += 1
                if counts[key] > MOST_LINES:
                    self.too_long.add(key)
                else:
                    yield self.datasheets[key], row
        if not any(counts.values()):
            why = _("%(file)s tells of none of these datasheets. Download all the files together.")
            raise Refused(why % {"file": table})

    def end(self) -> Export:
        if names := [brief(self.datasheets.pop(key).name) for key in sorted(self.too_long)]:
            why = _("Left out, having more than %(most)s rows in one file: %(names)s.")
            self.losses.append(
                Loss(_("Datasheets"), why % {"most": MOST_LINES, "names": listed(names[:_NAMED])})
            )
        if not self.datasheets:
            raise Refused(str(self.losses[-1]))
        return Export(list(self.datasheets.values()), self.losses)


def read_export(files: list[bytes]) -> Export:
    """The datasheets in the export's files, or in zips of them. Raises `Refused`, naming the cause."""
    export = _Joiner(tables_in(files))
    export.begin()
    for datasheet, row in export.lines(Table.MODELS):
        datasheet.profiles.append(convert(row, Profile))
    for datasheet, row in export.lines(Table.WARGEAR):
        datasheet.weapons.append(convert(row, WeaponLine))
    for datasheet, row in export.lines(Table.COMPOSITION):
        datasheet.composition.append(row["description"])
    for datasheet, row in export.lines(Table.KEYWORDS):
        datasheet.keywords.append(convert(row, Keyword))
    # A datasheet prints only the name of a rule that many share.
    shared = export.names(Table.SHARED_ABILITIES)
    for datasheet, row in export.lines(Table.ABILITIES):
        row["name"] = row["name"] or shared.get(_id(row["ability_id"]), "")
        datasheet.abilities.append(convert(row, AbilityLine))
    return export.end()
