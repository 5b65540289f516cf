"""A log as CSV, the way Italian Excel expects it: semicolons, and UTF-8 with a byte order mark."""

import csv
import io
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from battles.log import Line
from battles.wording import PURPOSES, name
from characters.words import weapon_name
from stratagems.escaping import cell


def _heads() -> list[str]:
    return [
        *(_("Round"), _("Event"), _("Unit"), _("Target"), _("Weapon"), pgettext("noun", "Throw"), _("Dice")),
        *(_("Needed"), _("Amount"), _("Wounds left"), _("Kills"), _("Thrown with"), _("Description")),
    ]


def _of_line(line: Line) -> list[object]:
    event = line.event
    return [
        event.round,
        event.kind.value,
        cell(name(event.unit)) if event.unit else "",
        cell(name(event.target)) if event.target else "",
        "" if event.weapon is None else cell(weapon_name(event.weapon)),
        PURPOSES[event.purpose] if event.purpose else "",
        # In brackets, or they would be read as a date or a number.
        f"[{' '.join(map(str, event.roll.faces))}]" if event.roll else "",
        event.need.value if event.need else "",
        event.amount,
        event.left,
        event.slain or "",
        line.source,
        cell(line.text),
    ]


def write_logs(heads: Sequence[str], logs: Iterable[tuple[Sequence[object], Iterable[Line]]]) -> bytes:
    """Each log comes with the cells, under `heads`, that begin all its rows."""
    file = io.StringIO()
    table = csv.writer(file, delimiter=";")
    table.writerow([*heads, *_heads()])
    for cells, lines in logs:
        table.writerows([*cells, *_of_line(line)] for line in lines)
    return file.getvalue().encode("utf-8-sig")
