"""Every master of a campaign may edit its missions and all that they use, whoever owns them."""

from django.db.models import Q, QuerySet

from accounts.models import User
from campaign.changes import changing_any
from campaign.models import Campaign, Member, PlannedMission
from characters.archive import table_record
from characters.models import Kind
from characters.restore import restore_table
from common.owned import Owned
from missions.archive import mission_record
from missions.models import Mission
from missions.restore import restore_mission
from missions.uses import used_by


def shared_with(user: User, thing: Owned) -> bool:
    mastered = Member.objects.not_deleted().masters().filter(user=user)
    planned_missions = PlannedMission.objects.filter(campaign__in=mastered.values("campaign"))
    among = used_by(Mission.objects.filter(pk__in=planned_missions.values("mission"))).get(type(thing))
    return among is not None and among.filter(pk=thing.pk).exists()


def others_things(master: Member) -> dict[str, list[Owned]]:
    """What the campaign uses that this master's own library does not list, by model name."""
    used = used_by(
        Mission.objects.filter(pk__in=master.campaign.planned_missions.values("mission")).exclude(
            owner=master.user
        )
    )
    return {str(model._meta.model_name): found for model, rows in used.items() if (found := list(rows))}


def _missions_of(campaign: Campaign) -> QuerySet[Mission]:
    planned, played = campaign.planned_missions.values("mission"), campaign.stages.values("mission")
    return Mission.objects.filter(Q(pk__in=planned) | Q(pk__in=played))


def _swap(campaign: Campaign, mission: Mission, copy: Mission) -> None:
    campaign.planned_missions.filter(mission=mission).update(mission=copy)
    campaign.stages.filter(mission=mission).update(mission=copy)


def copy_ahead(campaign: Campaign, leaving: User, staying: User | None) -> None:
    """Does most of `take_copies` in short steps, which hold up no table. Call it outside a transaction."""
    for mission in _missions_of(campaign).filter(owner=leaving):
        copy = restore_mission(staying, mission_record(mission))
        with changing_any(campaign.pk):
            _swap(campaign, mission, copy)


def take_copies(campaign: Campaign) -> None:
    """Swaps the missions and tables of anybody who is no longer a master for copies in the owner's library.

    The former master keeps the originals, which stop following the campaign.
    """
    masters = campaign.members.masters().values("user")
    for mission in _missions_of(campaign).filter(owner__isnull=False).exclude(owner__in=masters):
        _swap(campaign, mission, restore_mission(campaign.owner, mission_record(mission)))
    staying = {None, *masters.values_list("user", flat=True)}
    campaign.modifications, campaign.scars, campaign.prestige = (
        table if table.owner_id in staying else restore_table(campaign.owner, table_record(table))
        for table in map(campaign.table, (Kind.MODIFICATION, Kind.SCAR, Kind.PRESTIGE))
    )
    campaign.save(update_fields=["modifications", "scars", "prestige"])


def masters_of(campaign: Campaign) -> list[User]:
    return [member.user for member in campaign.members.masters().select_related("user")]
