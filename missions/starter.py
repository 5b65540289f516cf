"""The starter missions. Whatever the owner already has of them is kept as it is, with their changes."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from msgspec.structs import replace

from accounts.models import User
from characters.archive import RowRecord
from characters.drafts import WeaponValues, weapon_values
from characters.models import Weapon
from characters.starter import keywords_and_abilities
from common.content import read_content, with_dice_read
from engine.data.abilities import Ability
from engine.data.goals import Task
from engine.names import free_name
from missions.boards.data import Board, Crate, Objective, encode
from missions.models import Ally, EnemyProfile, EnemyWeapon, Mission, Secondary, Wave
from missions.pictures.services import keep
from missions.scenes.models import Deed, Scene
from missions.scenes.script import Written
from missions.services import save_mission, save_profile, save_secondary
from missions.story.data import MissionStory, Prize
from rulebook.extras.traits import ENEMY, MISSION, Holder
from stratagems.models import Deck
from stratagems.starter import create_deck


class _Library(NamedTuple):
    profiles: Mapping[str, EnemyProfile]
    secondaries: Mapping[str, Secondary]
    decks: Mapping[str, Deck]


def starter_picture(name: str) -> str:
    """The tag of one of the pictures that come with the starter, or blank for no name."""
    return name and keep(None, (files("missions") / "starter_data" / "pictures" / f"{name}.jpg").read_bytes())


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


def _prize(entry: dict[str, Any]) -> Prize:
    """A weapon or an ability is written as on a sheet, and a modification by its `rule`."""
    weapon, ability, rule = (entry.pop(name, None) for name in ("weapon", "ability", "rule"))
    prize = msgspec.convert(entry | {"picture": starter_picture(entry.get("picture", ""))}, Prize)
    if weapon:
        return replace(prize, name=weapon["name"], weapon=WeaponValues(**weapon_values(Weapon(**weapon))))
    if ability:
        return replace(prize, name=ability["name"], ability=msgspec.convert(with_dice_read(ability), Ability))
    return replace(prize, row=RowRecord(rule, "", "", ())) if rule else prize


def _scene(entry: dict[str, Any], library: _Library) -> Written:
    def columns(written: dict[str, Any]) -> dict[str, Any]:
        named = {
            name: library.profiles[written[name]] for name in ("enemy", "profile", "into") if name in written
        }
        return (
            written
            | named
            | ({"picture": starter_picture(written["picture"])} if "picture" in written else {})
        )

    deeds = [Deed(**columns(deed)) for deed in entry.pop("deeds")]
    return Written(Scene(**columns(entry)), deeds)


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
    # An earlier starter may have left a mission of this name, which its campaigns keep.
    mission.name, mission.task = free_name(mission.name, mission.names_in_library()), task
    story = entry.get("story", {})
    mission.story = MissionStory(prizes=tuple(map(_prize, story.pop("prizes", ()))), **story)
    script = [_scene(scene, library) for scene in entry.get("scenes", ())]
    waves = [Wave(profile=library.profiles[wave.pop("profile")], **wave) for wave in entry["waves"]]
    allies = [Ally(profile=library.profiles[name]) for name in entry.get("allies", ())]
    pool = [library.secondaries[name] for name in entry["secondaries"]]
    return save_mission(mission, waves, pool, allies=allies, script=script)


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
