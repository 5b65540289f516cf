"""The starter missions. Whatever the owner already has of them is kept as it is, with their changes."""

from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import User
from missions.models import EnemyProfile, EnemyWeapon, Mission, Secondary, Wave
from missions.services import save_mission, save_profile, save_secondary
from stratagems.content import read_content
from stratagems.starter import create_deck


class StarterCampaign(NamedTuple):
    name: str
    blurb: str


def starter_campaign() -> StarterCampaign:
    return StarterCampaign(**read_content("missions")["campaign"])


def _profile(owner: User | None, key: str, entry: dict[str, Any]) -> EnemyProfile:
    weapons = [EnemyWeapon(**weapon) for weapon in entry.pop("weapons")]
    found = EnemyProfile.objects.filter(owner=owner, starter_key=key).first()
    return found or save_profile(EnemyProfile(owner=owner, starter_key=key, **entry), weapons)


def _secondary(owner: User | None, key: str, entry: dict[str, Any]) -> Secondary:
    found = Secondary.objects.filter(owner=owner, starter_key=key).first()
    return found or save_secondary(Secondary(owner=owner, starter_key=key, **entry))


@transaction.atomic
def create_missions(owner: User | None) -> list[Mission]:
    content = read_content("missions")
    deck = create_deck(owner)
    profiles = {key: _profile(owner, key, entry) for key, entry in content["profiles"].items()}
    secondaries = {key: _secondary(owner, key, entry) for key, entry in content["secondaries"].items()}
    missions = []
    for key, entry in content["missions"].items():
        waves = [Wave(profile=profiles[wave.pop("profile")], **wave) for wave in entry.pop("waves")]
        pool = [secondaries[name] for name in entry.pop("secondaries")]
        found = Mission.objects.filter(owner=owner, starter_key=key).first()
        missions.append(
            found or save_mission(Mission(owner=owner, starter_key=key, deck=deck, **entry), waves, pool)
        )
    return missions
