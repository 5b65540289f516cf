"""A log as CSV, the way Italian Excel expects it: semicolons, and UTF-8 with a byte order mark."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from battles.log import Line
from common.escaping import cell
from engine.data.prompts import Purpose
from rulebook.log_lines import PURPOSES, name
from rulebook.names import weapon_name


class Row(NamedTuple):
    """One row, in the published order of the columns. Its text is as people typed it."""

    round: int
    event: str
    unit: str = ""
    target: str = ""
    weapon: str = ""
    throw: str = ""
    dice: str = ""
    needed: int | None = None
    amount: int | None = None
    left: int | None = None
    kills: int | None = None
    source: str = ""
    description: str = ""


def _heads() -> list[str]:
    return [
        *(_("Round"), _("Event"), _("Unit"), _("Target"), _("Weapon"), pgettext("noun", "Throw"), _("Dice")),
        *(_("Needed"), _("Amount"), _("Wounds left"), _("Kills"), _("Thrown with"), _("Description")),
    ]


def faces(thrown: Iterable[int]) -> str:
    """A roll's faces in brackets, so that they are not read as a date or a number."""
    return f"[{' '.join(map(str, thrown))}]"


def row_of(line: Line) -> Row:
    event = line.event
    return Row(
        round=event.round,
        # A code of its own, so that counting the dice of play needs no word of one language.
        event="tray_thrown" if event.purpose == Purpose.TRAY else event.kind.value,
        unit=name(event.unit) if event.unit else "",
        target=name(event.target) if event.target else "",
        weapon="" if event.weapon is None else weapon_name(event.weapon),
        throw=str(PURPOSES[event.purpose]) if event.purpose else "",
        dice=faces(event.roll.faces) if event.roll else "",
        needed=event.need.value if event.need else None,
        amount=event.amount,
        left=event.left,
        kills=event.slain or None,
        source=line.source,
        description=line.text,
    )


def write_logs(heads: Sequence[str], logs: Iterable[tuple[Sequence[object], Iterable[Row]]]) -> bytes:
    """Writes logs as one CSV file. Each log comes with the cells, under `heads`, that begin all its rows."""
    file = io.StringIO()
    table = csv.writer(file, delimiter=";")
    table.writerow([*heads, *_heads()])
    for cells, rows in logs:
        for row in rows:
            table.writerow([*cells, *(cell(one) if one and isinstance(one, str) else one for one in row)])
    return file.getvalue().encode("utf-8-sig")
