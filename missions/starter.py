"""The starter missions. Whatever the owner already has of them is kept as it is, with their changes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from django.db import transaction

from accounts.models import User
from characters.starter import keywords_and_abilities
from common.content import read_content
from engine.data.goals import Task
from missions.boards.data import Board, Crate, Objective, encode
from missions.models import Ally, EnemyProfile, EnemyWeapon, Mission, Secondary, Wave
from missions.services import save_mission, save_profile, save_secondary
from rulebook.extras.traits import ENEMY, MISSION, Holder
from stratagems.models import Deck
from stratagems.starter import create_deck


class StarterCampaign(NamedTuple):
    """`chapters` gives each mission's, by its starter key."""

    name: str
    blurb: str
    chapters: Mapping[str, int]


class _Library(NamedTuple):
    profiles: Mapping[str, EnemyProfile]
    secondaries: Mapping[str, Secondary]
    decks: Mapping[str, Deck]


def starter_campaign() -> StarterCampaign:
    content = read_content("missions")
    chapters = {key: entry["chapter"] for key, entry in content["missions"].items()}
    return StarterCampaign(chapters=chapters, **content["campaign"])


def _columns(holder: Holder, entry: dict[str, Any]) -> dict[str, Any]:
    return entry | {"traits": holder.tidy(entry.get("traits", {}).items())}


def _profile(owner: User | None, key: str, entry: dict[str, Any]) -> EnemyProfile:
    weapons = [EnemyWeapon(**_columns(ENEMY.weapon, weapon)) for weapon in entry.pop("weapons")]
    found = EnemyProfile.objects.filter(owner=owner, starter_key=key).first()
    columns = _columns(ENEMY, entry) | keywords_and_abilities(entry)
    return found or save_profile(EnemyProfile(owner=owner, starter_key=key, **columns), weapons)


def _secondary(owner: User | None, key: str, entry: dict[str, Any]) -> Secondary:
    if found := Secondary.objects.filter(owner=owner, starter_key=key).first():
        return found
    secondary = Secondary(owner=owner, starter_key=key, name=entry["name"], text=entry["text"])
    secondary.task = msgspec.convert(entry.get("task", {}), Task)
    return save_secondary(secondary)


def _mission(owner: User | None, key: str, entry: dict[str, Any], library: _Library) -> Mission:
    if found := Mission.objects.filter(owner=owner, starter_key=key).first():
        return found
    board, task = msgspec.convert(entry["board"], Board), msgspec.convert(entry["task"], Task)
    own = ("name", "briefing", "notes", "primary", "primary_text", "written_for", "secondaries_drawn")
    mission = Mission(
        owner=owner,
        starter_key=key,
        board=encode(board),
        objectives=board.count(Objective),
        crates=board.count(Crate),
        deck=library.decks[entry["deck"]],
        quarry=library.profiles[task.profile] if task.profile else None,
        traits=_columns(MISSION, entry)["traits"],
        **{name: entry[name] for name in own},
    )
    mission.task = task
    waves = [Wave(profile=library.profiles[wave.pop("profile")], **wave) for wave in entry["waves"]]
    allies = [Ally(profile=library.profiles[name]) for name in entry.get("allies", ())]
    pool = [library.secondaries[name] for name in entry["secondaries"]]
    return save_mission(mission, waves, pool, allies=allies)


def create_missions(owner: User | None) -> list[Mission]:
    return create_from(owner, read_content("missions"))


@transaction.atomic
def create_from(owner: User | None, content: Mapping[str, Any]) -> list[Mission]:
    decks = dict.fromkeys(entry["deck"] for entry in content["missions"].values())
    library = _Library(
        {key: _profile(owner, key, entry) for key, entry in content["profiles"].items()},
        {key: _secondary(owner, key, entry) for key, entry in content["secondaries"].items()},
        {key: create_deck(owner, key) for key in decks},
    )
    return [_mission(owner, key, entry, library) for key, entry in content["missions"].items()]
