from django import template

from campaign.models import PlannedMission
from campaign.printing.kits import party_of
from missions.needs.gathering import needs_of_mission
from missions.needs.words import lines_of

register = template.Library()


@register.inclusion_tag("missions/_needs.html")
def masters_needs(planned: PlannedMission) -> dict[str, object]:
    campaign = planned.campaign
    needs = needs_of_mission(planned.mission, party_of(campaign), campaign.house_rules, secrets=True)
    return {"needs": lines_of(needs)}
