"""Importing an archive as a new campaign. `stratagems.restore` gives the ground rules."""

import hashlib
import re
from itertools import pairwise

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from battles.restore import check_battle
from campaign.archive import reading, stages
from campaign.archive.records import Archive
from campaign.home.forms import NewCampaignForm
from campaign.home.services import create, made_already
from campaign.models import Campaign, Place, Stage
from campaign.people.seats import grant_seats
from campaign.stages.legs import MOST_MISSIONS
from characters.models import Kind
from characters.modules.restore import check_modules
from characters.restore import restore_character, restore_table, sound_time
from engine.data.setup import HouseRules
from engine.data.stats import MOST_CHARACTERS
from missions.models import Mission
from missions.restore import restore_mission
from stratagems.restore import Unsound, at_most, cleaned, require

MOST_PLACES = 1000
MOST_STAGES = 10_000


def _number(key: str) -> int:
    """0 for a key that is no character's. One who was taken out of the party leaves a gap."""
    found = re.fullmatch(r"pg([1-9][0-9]{0,3})", key)
    return int(found[1]) if found else 0


def _check_outline(whole: Archive) -> None:
    name, party, played = whole.name, _("The party"), whole.stages
    at_most(MOST_PLACES, len(whole.party), name, party)
    at_most(MOST_CHARACTERS, sum(not place.retired for place in whole.party), name, party)
    at_most(MOST_MISSIONS, len(whole.missions), name, "missions")
    at_most(MOST_STAGES, len(played), name, "stages")
    numbers = [_number(place.key) for place in whole.party]
    require(all(earlier < later for earlier, later in pairwise([0, *numbers])), name, party)
    require(len({leg.key for leg in whole.missions}) == len(whole.missions), name, "missions")
    require(all(1 <= leg.chapter <= MOST_MISSIONS for leg in whole.missions), name, "chapter")
    require(all(stage.key == f"stage{n}" for n, stage in enumerate(played, 1)), name, "stages")
    over = played if whole.finished else played[:-1]
    require(all(stage.status == Stage.Status.DONE for stage in over), name, "stages")
    require(sorted(table.kind for table in whole.tables) == sorted(Kind.values), name, _("Tables"))


def _configure(campaign: Campaign, whole: Archive) -> None:
    try:
        rules = msgspec.convert(whole.house_rules, HouseRules)
    except msgspec.ValidationError as error:
        raise Unsound(whole.name, _("House rules"), str(error)[:200]) from error
    check_modules(whole.name, rules)
    campaign.rules = msgspec.to_builtins(rules)
    tables = {record.kind: restore_table(campaign.owner, record) for record in whole.tables}
    campaign.modifications = tables[Kind.MODIFICATION]
    campaign.scars, campaign.prestige = tables[Kind.SCAR], tables[Kind.PRESTIGE]
    campaign.finished, campaign.admits_each = whole.finished, whole.admits_each
    campaign.created_at = sound_time(whole.created_at, whole.name, "created_at")
    campaign.save()


def _restore_missions(campaign: Campaign, whole: Archive) -> dict[str, Mission]:
    missions = {}
    for position, leg in enumerate(whole.missions, 1):
        mission = missions[leg.key] = restore_mission(campaign.owner, leg.mission)
        campaign.legs.create(mission=mission, chapter=leg.chapter, position=position, skipped=leg.skipped)
    return missions


def _restore_party(campaign: Campaign, whole: Archive, sources: dict[str, str]) -> dict[str, Place]:
    return {
        place.key: campaign.places.create(
            character=restore_character(campaign.owner, place.character, lambda key: sources.get(key, "")),
            number=_number(place.key),
            resting=place.resting,
            retired=place.retired,
            current=not whole.finished,
        )
        for place in whole.party
    }


def import_archive(owner: User | None, data: bytes, *, key: str = "") -> Campaign:
    """All or nothing. The same file sent again with the same `key` makes one campaign. Raises `Refused`."""
    whole = reading.read(data)
    name = cleaned(NewCampaignForm, whole.name, name=whole.name)["name"]
    _check_outline(whole)
    numbered = list(enumerate(whole.stages, 1))
    states = {n: check_battle(stages.title(n, one), one.battle) for n, one in numbered if one.battle}
    key = key and hashlib.sha256(key.encode() + data).hexdigest()[:32]
    with transaction.atomic():
        if campaign := made_already(owner, name, key):
            return campaign
        campaign = create(owner, name, key=key)
        _configure(campaign, whole)
        missions = _restore_missions(campaign, whole)
        played = {
            one.key: stages.restore_stage(campaign, n, one, missions.get(one.mission), states.get(n))
            for n, one in numbered
        }
        places = _restore_party(campaign, whole, {key: stage.source for key, stage in played.items()})
        for record in whole.stages:
            stages.restore_results(played[record.key], record, places)
        grant_seats(campaign)
    return campaign


def refusal_of(file: str, reason: object) -> str:
    return _("Nothing was imported from “%(file)s”. %(reason)s") % {"file": file, "reason": reason}
