"""From an archive's records back to profiles and missions."""

from collections.abc import Collection

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from characters.restore import sheet_columns, unsaved_weapons
from common.validation import InvalidRecord, at_most, cleaned, require
from engine.data.goals import GoalKind, Task
from engine.data.scenes import MOST_SCENES
from engine.planning import MOST_ENEMIES, brought_by, lack
from jobs.imports import Import, importing
from missions.archive import GoalRecord, MissionRecord, ProfileRecord
from missions.boards import data as boards
from missions.forms.goals import GoalForm, answers_for
from missions.forms.missions import AllyForm, MissionForm, WaveForm
from missions.forms.profiles import ProfileForm
from missions.forms.secondaries import SecondaryForm
from missions.goals import LACKS
from missions.models import (
    MOST_ALLIES,
    MOST_MARKERS,
    MOST_WAVES,
    Ally,
    EnemyProfile,
    EnemyWeapon,
    Mission,
    Secondary,
    Wave,
)
from missions.scenes.restore import Restored, script_from
from missions.scenes.script import Written
from missions.scenes.validation import clean_script
from missions.services import as_written, check_scenes
from missions.story.data import MissionStory
from missions.story.services import check_crates
from missions.story.validation import check_tag, clean_story
from rulebook.extras.restore import clean_traits
from rulebook.extras.traits import ENEMY, MISSION
from rulebook.forms.ability_rows import clean_abilities
from stratagems.restore import add_card, add_deck

_AS_THEY_ARE = ("name", "briefing", "notes", "objectives", "crates", "secondaries_drawn", "written_for")


def _add_profile(into: Import, record: ProfileRecord, besides: Collection[EnemyProfile]) -> EnemyProfile:
    values = sheet_columns(record.name, record.stats)
    values |= cleaned(ProfileForm, record.name, keywords=record.keywords, unit_size=record.models)
    values |= {"fires_everything": record.fires_everything, "picture": check_tag(record.name, record.picture)}
    abilities = clean_abilities(record.name, record.abilities, own_class=False)
    traits = clean_traits(ENEMY, record.name, record.traits)
    weapons = unsaved_weapons(EnemyWeapon, ENEMY, record.name, record.weapons)
    armed = [weapon.to_engine() for weapon in weapons]

    def same(profile: EnemyProfile) -> bool:
        alike = (profile.traits, profile.abilities) == (traits, abilities)
        return alike and [weapon.to_engine() for weapon in profile.weapons.all()] == armed

    name = values.pop("name")
    if found := into.find_equal(EnemyProfile.objects.filter(**values), name, same, besides):
        return found
    values |= {"name": into.name_for(EnemyProfile, name), "traits": traits, "abilities": abilities}
    profile = into.add(EnemyProfile(**values))
    for weapon in weapons:
        weapon.profile = profile
    into.attach(weapons)
    return profile


def _check_task(thing: str, task: Task, profiles: Collection[str] = ()) -> None:
    form = GoalForm(answers_for(task))
    for field in form:
        if field.errors:
            raise InvalidRecord(thing, field.label, str(field.errors[0]))
    require(form.task() == replace(task, profile=""), thing, form["goal_kind"].label)
    quarries = profiles if task.kind == GoalKind.KILL else ()
    require(task.profile in ("", *quarries), thing, _("Which enemies?"))


def _add_secondary(into: Import, record: GoalRecord, besides: Collection[Secondary]) -> Secondary:
    values = cleaned(SecondaryForm, record.name, name=record.name, text=record.text)
    _check_task(record.name, record.task)
    name, rows = values["name"], Secondary.objects.filter(text=values["text"])
    if found := into.find_equal(rows, name, lambda one: one.task == record.task, besides):
        return found
    values["name"] = into.name_for(Secondary, name)
    return into.add(Secondary(task_data=msgspec.to_builtins(record.task), **values))


def clean_board(thing: str, text: str) -> str:
    if not text:
        return ""
    try:
        board = boards.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InvalidRecord(thing, _("Board")) from error
    at_most(MOST_MARKERS, board.count(boards.Objective), thing, _("Objectives"))
    at_most(MOST_MARKERS, board.count(boards.Crate), thing, _("Weapon crates"))
    # It keeps its own spelling of numbers, so that it exports the same, but not any padding.
    return min(text, boards.encode(board), key=len)


def _unsaved_mission(record: MissionRecord) -> Mission:
    name, primary = record.name, record.primary
    given = {key: getattr(record, key) for key in _AS_THEY_ARE}
    values = cleaned(MissionForm, name, primary=primary.name, primary_text=primary.text, **given)
    require(record.secondaries_drawn <= len(record.secondaries), name, _("How many are drawn?"))
    _check_task(name, primary.task, [profile.key for profile in record.profiles])
    mission = Mission(board=clean_board(name, record.board), **values)
    mission.task, mission.traits = primary.task, clean_traits(MISSION, name, record.traits or ())
    mission.story = clean_story(name, record.story or MissionStory())
    check_crates(mission)
    return mission


def _check_numbers(record: MissionRecord) -> None:
    name, enemies = record.name, _("Enemies")
    at_most(MOST_WAVES, len(record.waves), name, enemies)
    at_most(MOST_ALLIES, len(record.allies), name, _("Allies"))
    for wave in record.waves:
        cleaned(WaveForm, name, count=wave.count, round=wave.round)
    at_most(MOST_ENEMIES, sum(wave.count for wave in record.waves) + len(record.allies), name, enemies)
    used = {wave.profile for wave in record.waves} | {ally.profile for ally in record.allies}
    at_most(MOST_SCENES, len(record.scenes or ()), name, _("Scenes"))
    used |= {profile for profile, _count in brought_by(record.scenes or ()) if profile}
    if sorted(used) != sorted(profile.key for profile in record.profiles):
        raise InvalidRecord(
            name, enemies, _("The enemies and allies do not match the profiles that come with them.")
        )


def _script(
    into: Import, mission: Mission, record: MissionRecord, profiles: dict[str, EnemyProfile]
) -> list[Written]:
    rows = Restored(
        profiles,
        record.handouts or {},
        record.handout_pictures or {},
        card=lambda card: add_card(into, card, ()),
        secondary=lambda goal: _add_secondary(into, GoalRecord(goal.name, goal.text, goal.task), ()),
    )
    return clean_script(mission, script_from(record.scenes or (), rows))


def add_mission(into: Import, record: MissionRecord) -> Mission:
    """Writes a new mission into an import.

    It reuses the profiles, secondaries and deck that the owner has.
    """
    into.rest_if_due()
    mission = _unsaved_mission(record)
    _check_numbers(record)
    profiles: dict[str, EnemyProfile] = {}
    for profile in record.profiles:
        profiles[profile.key] = _add_profile(into, profile, profiles.values())
    pool: set[Secondary] = set()
    for secondary in record.secondaries:
        pool.add(_add_secondary(into, secondary, pool))
    mission.deck = add_deck(into, record.deck) if record.deck else None
    mission.quarry = profiles[key] if (key := record.primary.task.profile) else None
    waves = [
        Wave(profile=profiles[one.profile], count=one.count, round=one.round, lurking=one.lurking)
        for one in record.waves
    ]
    allies = [
        Ally(profile=profiles[one.profile], **cleaned(AllyForm, record.name, name=one.name))
        for one in record.allies
    ]
    script = _script(into, mission, record, profiles)
    into.rest_if_due()
    table = as_written(mission, waves, allies, script)
    if lacking := lack(table.goals[0].task, table):
        raise InvalidRecord(record.name, _("Primary goal"), str(LACKS[lacking]))
    check_scenes(table)
    mission.name = into.name_for(Mission, mission.name)
    into.add(mission)
    for rows in (waves, allies):
        for row in rows:
            row.mission = mission
        into.attach(rows)
    into.attach(Mission.secondaries.through(mission=mission, secondary=secondary) for secondary in pool)
    for scene, deeds in script:
        scene.mission = mission
        into.add(scene)
        for deed in deeds:
            deed.scene = scene
        into.attach(deeds)
    return mission


def restore_mission(owner: User | None, record: MissionRecord) -> Mission:
    with importing(owner) as into:
        return add_mission(into, record)


def restore_profile(owner: User | None, record: ProfileRecord) -> EnemyProfile:
    with importing(owner, numbering=True) as into:
        return _add_profile(into, record, ())


def restore_secondary(owner: User | None, record: GoalRecord) -> Secondary:
    with importing(owner, numbering=True) as into:
        return _add_secondary(into, record, ())
