"""How every service writes: one change at a time in a campaign, whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from battles.live import nudge
from campaign.models import Campaign
from common.refusals import Refused


@contextmanager
def changing(campaign: Campaign) -> Iterator[None]:
    """Locks the campaign for a write, by raising its revision. Read rows afresh inside the block."""
    with transaction.atomic():
        if not Campaign.objects.filter(pk=campaign.pk).update(revision=F("revision") + 1):
            raise Refused(_("This campaign has been deleted."))
        campaign.refresh_from_db()
        yield
        nudge()


@contextmanager
def changing_any(pk: int) -> Iterator[Campaign | None]:
    """As `changing`, for a campaign that may be deleted. It gives None for one that is purged."""
    with transaction.atomic():
        row = Campaign.with_deleted.filter(pk=pk)
        row.update(revision=F("revision") + 1)
        yield row.first()
        nudge()


def require_unfinished(campaign: Campaign) -> None:
    if campaign.finished:
        raise Refused(_("This campaign is finished."))


def require_between_stages(campaign: Campaign) -> None:
    require_unfinished(campaign)
    if campaign.stages.open().exists():
        raise Refused(_("That has to wait until the open stage is over."))
