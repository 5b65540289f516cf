"""The revisions that the campaign's live pages follow."""

from collections import Counter
from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, Sum

from accounts.models import User
from campaign.models import Campaign, Member, Reward, Stage
from jobs.models import Job


def is_member(user: User | AnonymousUser, key: str) -> bool:
    admitted = Member.objects.not_deleted().filter(user=user.pk).exclude(role=Member.Role.WAITING)
    return key.isdecimal() and admitted.filter(campaign=int(key[:18])).exists()


def _failures(ids: Collection[int]) -> Counter[int]:
    """A job that fails has changed nothing in the campaign, yet its page must say so."""
    failed = Job.objects.filter(status=Job.Status.FAILED)
    # Almost always there is none, which is the quicker question.
    if not failed.exists():
        return Counter()
    stages = Stage.objects.filter(campaign__in=ids, job__in=failed)
    rewards = Reward.objects.filter(stage__campaign__in=ids, job__in=failed)
    return Counter(
        [*stages.values_list("campaign", flat=True), *rewards.values_list("stage__campaign", flat=True)]
    )


def campaign_revisions(keys: Collection[str]) -> dict[str, str]:
    ids = [int(key[:18]) for key in keys]
    failures = _failures(ids)
    rows = Campaign.objects.filter(pk__in=ids).values_list("pk", "revision")
    return {str(pk): f"{revision}.{failures[pk]}" for pk, revision in rows}


def campaign_revision(campaign: Campaign) -> str:
    """The revision of the loaded row, which was read before anything else on the page."""
    return f"{campaign.revision}.{_failures([campaign.pk]).total()}"


def is_own_membership(user: User | AnonymousUser, key: str) -> bool:
    return key.isdecimal() and Member.objects.not_deleted().filter(pk=int(key[:18]), user=user.pk).exists()


def roles(keys: Collection[str]) -> dict[str, str]:
    """A revision for each member's role, which a newcomer's page follows until they are admitted."""
    rows = Member.objects.not_deleted().filter(pk__in=[key[:18] for key in keys]).values_list("pk", "role")
    return {str(pk): role for pk, role in rows}


def is_screen(_user: User | AnonymousUser, key: str) -> bool:
    return key.isascii() and key.isprintable() and Campaign.objects.filter(screen=key).exists()


def screen_revisions(keys: Collection[str]) -> dict[str, str]:
    """They name the campaign too, since a sequel takes the screen over."""
    fighting = Q(stages__status=Stage.Status.FIGHTING)
    rows = Campaign.objects.filter(screen__in=keys).annotate(
        battle=Sum("stages__battle__revision", filter=fighting, default=0)
    )
    return {
        key: f"{pk}.{own}.{battle}"
        for key, pk, own, battle in rows.values_list("screen", "pk", "revision", "battle")
    }
