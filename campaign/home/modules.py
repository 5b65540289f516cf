"""What a campaign's modules bring beyond its battles: fields in the library, and sample missions."""

from collections.abc import Iterator

from accounts.models import User
from campaign.changes import changing
from campaign.models import Campaign, Member, PlannedMission
from campaign.pages import out_of_date
from campaign.stages import planned_missions
from missions.samples import Sample, create_sample, samples


def mastered_by(user: User) -> Iterator[str]:
    for master in Member.objects.not_deleted().masters().filter(user=user).select_related("campaign"):
        yield from master.campaign.house_rules.modules


def played_by(user: User) -> Iterator[str]:
    members = Member.objects.not_deleted().filter(user=user, campaign__finished=False)
    for member in members.select_related("campaign"):
        yield from member.campaign.house_rules.modules


def offered(campaign: Campaign) -> list[tuple[Sample, bool]]:
    """The sample missions of the campaign's modules, each with whether the campaign has it."""
    held = campaign.planned_missions.values_list("mission__starter_key", flat=True)
    return [(sample, sample.key in held) for sample in samples(campaign.house_rules.modules)]


def add(master: Member, key: str) -> PlannedMission:
    """Adds a sample mission, unless the campaign has it."""
    campaign = master.campaign
    with changing(campaign):
        sample = next((one for one in samples(campaign.house_rules.modules) if one.key == key), None)
        if sample is None:
            raise out_of_date()
        held = campaign.planned_missions.filter(mission__starter_key=key).first()
        return held or planned_missions.add(campaign, create_sample(master.user, sample))
