"""The events as CSV, the way Italian Excel expects it: semicolons, and UTF-8 with a byte order mark."""

import csv
import io
import re

from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from battles.log import Line
from battles.wording import PURPOSES, name
from campaign.history.chronicle import Chronicle, Progress, Told
from characters.words import weapon_name

# After a comma too, where a spreadsheet set to another country would begin a cell.
_FORMULA = re.compile(r'(^|(?<=[,;]))(?="*[-=+@－＝＋＠])')


def cell(words: str) -> str:
    """An apostrophe makes a spreadsheet take what follows as text."""
    return _FORMULA.sub("'", " ".join(words.split()))


def _heads() -> list[str]:
    return [
        *(_("Chapter"), _("Stage"), _("Mission"), _("Date"), _("Round"), _("Event"), _("Unit"), _("Target")),
        *(_("Weapon"), pgettext("noun", "Throw"), _("Dice"), _("Needed"), _("Amount"), _("Wounds left")),
        *(_("Kills"), _("Thrown with"), _("Description")),
    ]


def _of_stage(told: Told) -> list[object]:
    stage = told.stage
    return [told.before.chapter, stage.number, cell(stage.name), localdate(stage.started_at)]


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


def write(book: Chronicle, progress: Progress) -> bytes:
    file = io.StringIO()
    table = csv.writer(file, delimiter=";")
    table.writerow(_heads())
    for told in book.paced(progress):
        stage = _of_stage(told)
        table.writerows([*stage, *_of_line(line)] for line in told.lines())
    return file.getvalue().encode("utf-8-sig")
