"""Large exports and a stage's keepsakes, written by a worker while a live page shows how far it has come."""

import logging
import zlib
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation

from battles.live import nudge
from campaign.history.chronicle import Progress
from campaign.history.exports import FORMATS, is_large
from campaign.models import Export, Member, Stage
from campaign.recaps.keepsakes import KEEPSAKES
from campaign.story.journal import reader_of
from common import child_process
from common.paper import unprintable_in
from jobs.services import enqueue

logger = logging.getLogger(__name__)

WRITE = "campaign.export"
PERCENT_A_REPORT = 5
KEPT = timedelta(days=1)
# A file is written again if the campaign changes meanwhile.
_ATTEMPTS = 3


def _current() -> QuerySet[Export]:
    up_to_date = Q(campaign_revision=F("member__campaign__revision"))
    return Export.objects.filter(up_to_date | Q(percent__lt=100) | Q(stage__isnull=False)).defer("content")


def latest(member: Member, name: str, stage: Stage | None = None) -> Export | None:
    """The member's last export in this format, or None if the campaign has changed since.

    With a `stage` it is one of its keepsakes, which stays while people edit their sheets.
    """
    return _current().filter(member=member, format=name, stage=stage).first()


def content_of(export: Export) -> bytes:
    return zlib.decompress(export.content)


@transaction.atomic
def start(member: Member, name: str, stage: Stage | None = None) -> Export:
    """Asks a worker for an export. Asking again while it is being written changes nothing."""
    Member.objects.select_for_update().filter(pk=member.pk).exists()
    export = latest(member, name, stage)
    if export and not (export.ready or export.failed):
        return export
    member.exports.filter(format=name).delete()
    Export.objects.filter(heard_at__lt=timezone.now() - KEPT).delete()
    export = member.exports.create(format=name, stage=stage, language=translation.get_language())
    enqueue(WRITE, {"export": export.pk})
    nudge()
    return export


def _unwritten(export_id: int) -> QuerySet[Export]:
    return Export.objects.filter(pk=export_id, percent__lt=100)


def _content(export: Export, report: Progress) -> bytes:
    campaign = export.member.campaign
    if export.stage_id:
        return KEEPSAKES[export.format].write(campaign.stages.get(pk=export.stage_id), report)
    return FORMATS[export.format].write(campaign, reader_of(export.member), report)


def _compressed_file(export: Export) -> tuple[bytes, int, tuple[str, ...]]:
    """With the campaign's revision that it tells, and the words that it could not print."""

    def report(share: float) -> None:
        percent = min(99, int(share * 100))
        if percent >= export.percent + PERCENT_A_REPORT:
            export.percent = percent
            _unwritten(export.pk).update(percent=percent, heard_at=timezone.now())

    campaign = export.member.campaign
    for _attempt in range(_ATTEMPTS):
        revision = campaign.revision
        content = _content(export, report)
        campaign.refresh_from_db()
        if campaign.revision == revision:
            break
    return zlib.compress(content), revision, unprintable_in(content)


def write(export_id: int) -> None:
    """Writes an export, as a job.

    It holds no lock, so play goes on meanwhile. Once the file is ready, a repeat does nothing.
    """
    row = _unwritten(export_id)
    export = row.select_related("member__campaign").defer("content").first()
    if export is None:
        return
    try:
        with translation.override(export.language):
            # This worker also throws the table's dice.
            large = not export.stage_id and is_large(export.member.campaign)
            content, revision, words = child_process.run(_compressed_file, export, apart=large)
        row.update(
            content=content,
            campaign_revision=revision,
            unprintable=words,
            percent=100,
            heard_at=timezone.now(),
        )
    except Exception:
        logger.exception("Export %s failed", export_id)
        row.update(broken=True)


def revisions(keys: Collection[str]) -> dict[str, str]:
    """The feed of a member's exports, by the member's id."""
    found = dict.fromkeys(keys, "0")
    for export in _current().filter(member__in=[key[:18] for key in keys]).order_by("pk"):
        key = str(export.member_id)
        found[key] = f"{found.get(key)}-{export.pk}.{export.percent}.{export.failed:d}"
    return found
