"""The starter campaign's story, and its road through the starter missions."""

from typing import NamedTuple

from campaign.models import Campaign, Passage
from campaign.stages import planned_missions
from campaign.story.forks import Ways, set_ways
from common.content import read_content
from missions.starter import create_missions, starter_picture


class StarterCampaign(NamedTuple):
    name: str
    blurb: str


def starter_campaign() -> StarterCampaign:
    return StarterCampaign(**read_content("campaign")["campaign"])


def write_starter(campaign: Campaign) -> None:
    content = read_content("campaign")
    missions = {mission.starter_key: mission for mission in create_missions(campaign.owner)}
    legs = {
        key: planned_missions.add(campaign, missions[key], stop["chapter"])
        for key, stop in content["road"].items()
    }
    ids = {key: planned.pk for key, planned in legs.items()}
    passages = {
        key: Passage.objects.create(
            campaign=campaign, **entry | {"picture": starter_picture(entry.get("picture", ""))}
        ).pk
        for key, entry in content["passages"].items()
    }
    for key, stop in content["road"].items():
        won, lost = stop.get("if_won"), stop.get("if_lost")
        ways = Ways(
            ids.get(won),
            ids.get(lost),
            passages.get(won),
            passages.get(lost),
            after_id=ids.get(stop.get("after")),
        )
        set_ways(legs[key], ways._replace(mark=stop.get("unless", ""), unmarked="unless" in stop))
