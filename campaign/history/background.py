"""Large exports, written by a worker while a live page shows how far it has come."""

import logging
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation

from battles.live import nudge
from battles.models import Entry
from campaign.history.exports import FORMATS, seat_of
from campaign.models import Campaign, Export, Member
from jobs.services import enqueue

logger = logging.getLogger(__name__)

WRITE = "campaign.export"
# Of the battles' logs: about twenty stages. Fewer take under a second, which a request can wait.
LARGE_ENTRIES = 5000
PERCENT_A_REPORT = 5
KEPT = timedelta(days=1)


def is_large(campaign: Campaign) -> bool:
    return Entry.objects.filter(battle__in=campaign.stages.values("battle")).count() > LARGE_ENTRIES


def latest(member: Member, name: str) -> Export | None:
    return member.exports.defer("content").filter(format=name).first()


@transaction.atomic
def start(member: Member, name: str) -> Export:
    """Asking again while it is being written changes nothing."""
    Member.objects.select_for_update().filter(pk=member.pk).exists()
    export = latest(member, name)
    if export and not (export.ready or export.failed):
        return export
    member.exports.filter(format=name).delete()
    Export.objects.filter(heard_at__lt=timezone.now() - KEPT).delete()
    export = member.exports.create(format=name, language=translation.get_language())
    enqueue(WRITE, {"export": export.pk})
    nudge()
    return export


def write(export_id: int) -> None:
    """It holds no lock, so play goes on meanwhile. Once the file is ready, a repeat does nothing."""
    row = Export.objects.filter(pk=export_id, percent__lt=100)
    export = row.select_related("member__campaign").first()
    if export is None:
        return

    def report(share: float) -> None:
        percent = min(99, int(share * 100))
        if percent >= export.percent + PERCENT_A_REPORT:
            export.percent = percent
            row.update(percent=percent, heard_at=timezone.now())

    try:
        with translation.override(export.language):
            content = FORMATS[export.format].write(export.member.campaign, seat_of(export.member), report)
        row.update(content=content, percent=100, heard_at=timezone.now())
    except Exception:
        logger.exception("Export %s failed", export_id)
        row.update(broken=True)


def revisions(keys: Collection[str]) -> dict[str, str]:
    """The feed of a member's exports, by the member's id."""
    found = dict.fromkeys(keys, "0")
    for export in (
        Export.objects.filter(member__in=[key[:18] for key in keys]).defer("content").order_by("pk")
    ):
        key = str(export.member_id)
        found[key] = f"{found.get(key)}-{export.pk}.{export.percent}.{export.failed:d}"
    return found
