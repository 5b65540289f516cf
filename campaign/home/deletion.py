"""A deleted campaign is only hidden until it is purged, so recovering it needs no second copy."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from battles.models import Battle
from campaign.aftermath import applying
from campaign.changes import changing_any
from campaign.models import Campaign, Export, Member, PartySlot, Reward, Stage
from campaign.models.campaigns import RECOVERY_DAYS
from campaign.party import veterans
from campaign.people.seats import grant_seats
from characters.models import Character
from common.refusals import Refused
from jobs.services import enqueue
from jobs.steps import Steps
from missions.pictures.services import sweep_later

PURGE = "campaign.purge"


def _oldest_recoverable() -> datetime:
    return timezone.now() - timedelta(days=RECOVERY_DAYS)


def recoverable(user: User) -> QuerySet[Campaign]:
    recent = Campaign.with_deleted.filter(deleted_at__gt=_oldest_recoverable()).order_by("-deleted_at")
    return recent.filter(members__user=user, members__role=Member.Role.MASTER)


def _wind_up_jobs(campaign: Campaign) -> None:
    """A job finds no deleted campaign and ends, so nothing may be left waiting for one."""
    for stage in campaign.stages.filter(status=Stage.Status.APPLYING):
        applying.apply(stage.pk, stage.attempt)
    Reward.objects.filter(stage__campaign=campaign).update(job=None)
    Export.objects.filter(member__campaign=campaign).delete()


def delete(pk: int) -> None:
    """Hides a campaign until it is purged. Deleting again changes nothing."""
    with changing_any(pk) as campaign:
        if campaign is None or campaign.deleted_at:
            return
        _wind_up_jobs(campaign)
        campaign.deleted_at = timezone.now()
        campaign.save(update_fields=["deleted_at"])
        campaign.slots.update(current=False)
        grant_seats(campaign)
        # The workers' sweep sends a job when it is due, however long the server has been off.
        job = enqueue(PURGE, {"campaign": pk})
        job.due_at = campaign.recoverable_until
        job.save(update_fields=["due_at"])


def recover(pk: int) -> list[PartySlot]:
    """Brings back a deleted campaign.

    Returns the slots whose characters had moved on, which now hold a copy.
    """
    with changing_any(pk) as campaign:
        if campaign is None or (campaign.deleted_at and campaign.deleted_at <= _oldest_recoverable()):
            raise Refused(_("That campaign can no longer be recovered."))
        if campaign.deleted_at is None:
            return []
        campaign.deleted_at = None
        campaign.save(update_fields=["deleted_at"])
        copied = [] if campaign.finished else veterans.resume(campaign)
        campaign.slots.update(current=not campaign.finished)
        grant_seats(campaign)
        return copied


def erase(campaign: Campaign) -> None:
    """Deletes a campaign for good.

    Its characters, missions and tables stay with their owners. Copies that veterans left go too.
    """
    battles = list(campaign.stages.exclude(battle=None).values_list("battle", flat=True))
    copies = list(veterans.kept_copies(campaign).values_list("pk", flat=True))
    campaign.delete()
    Character.objects.filter(pk__in=copies).delete()
    Battle.objects.filter(pk__in=battles).delete()
    sweep_later()


def purge(pk: int) -> None:
    """Erases a deleted campaign, as a job. It does nothing if the campaign was recovered."""
    if Campaign.with_deleted.filter(pk=pk, deleted_at__lte=_oldest_recoverable()).exists():
        # It can no longer be recovered, so it can go a stage at a time while others play.
        with Steps() as steps:
            for stage, battle in list(Stage.objects.filter(campaign=pk).values_list("pk", "battle")):
                steps.take()
                Stage.objects.filter(pk=stage).delete()
                Battle.objects.filter(pk=battle).delete()
        with changing_any(pk) as campaign:
            if campaign and campaign.deleted_at:
                erase(campaign)
