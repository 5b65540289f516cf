"""The units of a spreadsheet: a row for each weapon, and a row with no name continues the one above."""

from django.utils.translation import gettext as _

from characters.models.bases import MOST_WEAPONS
from common.refusals import Refused
from common.search import fold
from engine.data.stats import SHEET_STATS
from engine.names import folded
from missions.importing.columns import OF_A_MODEL, is_header
from missions.importing.grids import Grid
from missions.importing.records import records_in, row_named, rows_listed
from missions.importing.rows import Cells, has_weapon, model_in, reminders_in, weapon_in
from missions.importing.units import COUNT, Loss, Reading, Unit, Weapon
from missions.importing.values import brief, is_nothing, label, words_in

# On a unit's later rows these are the weapon's own.
_MAY_DIFFER = ("strength", "melee_skill", "ballistic_skill")


def read_grids(grids: list[Grid]) -> Reading:
    reading = Reading()
    tables = [grid for grid in grids if any(is_header(row.cells) for row in grid.rows)]
    if not tables:
        raise Refused(
            _(
                "This is not a roster, and no row has a spreadsheet’s headers (Name, Move, Strength…). "
                "Start from the template."
            )
        )
    for grid in grids:
        if grid in tables:
            reading.units.extend(_units(grid, reading.losses))
        elif grid.rows:
            reading.losses.append(Loss(grid.title, _("This sheet has no headers, and is left out.")))
    return reading


def _is_aside(cells: Cells, *, first: bool) -> bool:
    """A row of totals, or a second row of headings."""
    if "name" in cells:
        return fold(cells["name"]) in ("totale", "totali", "total", "totals")
    return first and bool(cells) and not any(map(str.isdigit, "".join(cells.values())))


def _changes(cells: Cells, above: Cells) -> Cells:
    """The model's values on a row, but for those that repeat the row on which its unit began."""

    def plain(text: str) -> str:
        return folded(text).rstrip('+"')

    own = {column: text for column, text in cells.items() if column in OF_A_MODEL and not is_nothing(text)}
    return {column: text for column, text in own.items() if plain(text) != plain(above.get(column, ""))}


def _arm(unit: Unit, weapon: Weapon, row: int) -> None:
    model = unit.models[0]
    weapon = weapon if COUNT in model.unread else weapon.shared_by(model.count)
    if weapon in model.weapons[:MOST_WEAPONS]:
        why = _("Row %(row)s repeats it, and counts as one more. If that is a slip, delete the row.")
        unit.losses.append(Loss(brief(weapon.name), why % {"row": row}))
    model.weapons.append(weapon)


def _units(grid: Grid, losses: list[Loss]) -> list[Unit]:
    units: list[Unit] = []
    above: Cells = {}
    nameless, is_adrift = list[int](), False
    for number, cells, in_doubt in records_in(grid, losses):
        if _is_aside(cells, first=not units):
            why = _("It is not a unit, and is left out.")
            losses.append(Loss(row_named(number), why, minor=True))
            continue
        if not cells:
            continue
        own = _changes(cells, above)
        begins = not units or bool(own.keys() - (_MAY_DIFFER if has_weapon(cells) else ()))
        # The weapons under a unit with no name go with it, and not to the unit above.
        if is_adrift := "name" not in cells and (begins or is_adrift):
            nameless.append(number)
            continue
        if begins:
            above, own, unit_losses = cells, {}, list[Loss]()
            model = model_in(cells, unit_losses)
            units.append(Unit(model.name, [model], unit_losses))
        model = units[-1].models[0]
        model.keywords += words_in(cells.get("keywords", ""))
        model.abilities += reminders_in(cells)
        if has_weapon(cells):
            _arm(units[-1], weapon_in(cells, own, in_doubt, units[-1].losses), number)
    if nameless:
        why = _("Left out, having a unit’s values but no name: %(names)s.") % {"names": rows_listed(nameless)}
        losses.append(Loss(label(grid.title, _("Rows")), why))
    for model in (unit.models[0] for unit in units):
        model.keywords, model.abilities = (
            list(dict.fromkeys(model.keywords)),
            list(dict.fromkeys(model.abilities)),
        )
    return [unit for unit in units if _has_values(unit, losses)]


def _has_values(unit: Unit, losses: list[Loss]) -> bool:
    """A heading or a footnote among the rows has none."""
    model = unit.models[0]
    unread = sum(map(bool, model.unread.values()))
    if model.weapons or model.class_id or any(model[stat] for stat in SHEET_STATS[:4]) or unread > 1:
        return True
    losses.append(Loss(brief(unit.name), _("It is not a unit, and is left out.")))
    return False
