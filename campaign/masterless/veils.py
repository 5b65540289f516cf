"""What a campaign with no master keeps out of its organisers' own libraries."""

from collections.abc import Collection

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.veils import Veil, Veiled
from campaign.models import Campaign, Member, PlannedMission
from common.owned import Owned
from missions.models import Mission
from missions.uses import used_by


def veiled_by(campaign: Campaign) -> Veiled:
    said = _("“%(name)s” is played with no master. To see its secrets, take over as its master.")
    return Veiled(said % {"name": campaign}, reverse("campaign:take_over", args=[campaign.pk]))


def _used(campaigns: Collection[Campaign], model: type[Owned]) -> set[int]:
    planned = PlannedMission.objects.filter(campaign__in=campaigns)
    used = used_by(Mission.objects.filter(pk__in=planned.values("mission"))).get(model)
    return set() if used is None else set(used.values_list("pk", flat=True))


def veils_for(user: User, model: type[Owned]) -> list[Veil]:
    """Nothing is veiled that they need as the master of another campaign."""
    organised = Member.objects.not_deleted().masters().filter(user=user, campaign__finished=False)
    campaigns = [member.campaign for member in organised.select_related("campaign")]
    veiling = [campaign for campaign in campaigns if campaign.masterless]
    if not veiling:
        return []
    known = _used([campaign for campaign in campaigns if not campaign.masterless], model)
    return [Veil(_used([campaign], model) - known, veiled_by(campaign)) for campaign in veiling]
