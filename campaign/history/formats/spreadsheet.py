"""The events as CSV."""

from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from battles.spreadsheet import write_logs
from campaign.history.chronicle import Chronicle, Progress, Told
from characters.modules.showing import names_of
from stratagems.escaping import cell


def _of_stage(told: Told) -> list[object]:
    stage = told.stage
    return [
        told.before.chapter,
        stage.number,
        cell(stage.name),
        localdate(stage.started_at),
        names_of(told.modules),
    ]


def write(book: Chronicle, progress: Progress) -> bytes:
    heads = [_("Chapter"), _("Stage"), _("Mission"), _("Date")]
    if any(told.modules for told in book.stages):
        heads.append(_("Optional modules"))
    return write_logs(heads, ((_of_stage(told)[: len(heads)], told.lines()) for told in book.paced(progress)))
