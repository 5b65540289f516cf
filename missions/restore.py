"""From an archive's records back to profiles and missions. `stratagems.restore` gives the ground rules."""

from collections.abc import Collection, Mapping

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from characters.restore import sheet_values, unsaved_weapons
from engine.data.goals import Task
from engine.data.stats import MOST_CHARACTERS
from engine.planning import MOST_ENEMIES
from missions.archive import GoalRecord, MissionRecord, ProfileRecord
from missions.boards import data as boards
from missions.forms.missions import MissionForm, WaveForm
from missions.forms.profiles import ProfileForm
from missions.forms.secondaries import SecondaryForm
from missions.goals import LACKS
from missions.models import (
    BRIEFING_LENGTH,
    MOST_ALLIES,
    MOST_WAVES,
    Ally,
    EnemyProfile,
    EnemyWeapon,
    Mission,
    Secondary,
    Wave,
)
from missions.services import primary_lacks, save_mission, save_secondary
from stratagems.forms.fields import NameField, NumberField, ProseField
from stratagems.restore import Unsound, at_most, cleaned, require, restore_deck, through, twin

MOST_IN_A_POOL = 100


@transaction.atomic
def restore_profile(
    owner: User | None, record: ProfileRecord, besides: Collection[EnemyProfile] = ()
) -> EnemyProfile:
    own = {"invulnerable": record.stats.invulnerable, "keywords": record.keywords, "unit_size": record.models}
    values = sheet_values(record.name, record.stats) | cleaned(ProfileForm, record.name, **own)
    weapons = unsaved_weapons(EnemyWeapon, record.name, record.weapons)
    armed = [weapon.to_engine() for weapon in weapons]

    def same(profile: EnemyProfile) -> bool:
        return [weapon.to_engine() for weapon in profile.weapons.all()] == armed

    if found := twin(EnemyProfile.objects.filter(owner=owner, **values), same, besides):
        return found
    profile = EnemyProfile.objects.create(owner=owner, **values)
    for weapon in weapons:
        weapon.profile = profile
    EnemyWeapon.objects.bulk_create(weapons)
    return profile


def _check_task(thing: str, task: Task, profiles: Collection[str] = ()) -> None:
    through(NameField(label=_("Which keyword?"), required=False), thing, task.keyword)
    require(task.profile in ("", *profiles), thing, _("Enemy"))


def restore_secondary(
    owner: User | None, record: GoalRecord, besides: Collection[Secondary] = ()
) -> Secondary:
    values = cleaned(SecondaryForm, record.name, name=record.name, text=record.text)
    _check_task(record.name, record.task)
    namesakes = Secondary.objects.filter(owner=owner, **values)
    found = twin(namesakes, lambda secondary: secondary.task == record.task, besides)
    return found or save_secondary(
        Secondary(owner=owner, task_data=msgspec.to_builtins(record.task), **values)
    )


def _board(record: MissionRecord) -> str:
    try:
        return record.board and boards.encode(boards.decode(record.board))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unsound(record.name, _("Board")) from error


def _unsaved_mission(owner: User | None, record: MissionRecord) -> Mission:
    name = record.name
    given = {
        key: getattr(record, key) for key in ("name", "briefing", "objectives", "crates", "secondaries_drawn")
    }
    values = cleaned(
        MissionForm, name, primary=record.primary.name, primary_text=record.primary.text, **given
    )
    require(record.secondaries_drawn <= len(record.secondaries), name, _("How many are drawn?"))
    _check_task(name, record.primary.task, [profile.key for profile in record.profiles])
    mission = Mission(
        owner=owner,
        notes=through(ProseField(label=_("Secret notes"), max_length=BRIEFING_LENGTH), name, record.notes),
        written_for=through(NumberField(0, MOST_CHARACTERS, label=_("Characters")), name, record.written_for),
        board=_board(record),
        **values,
    )
    mission.task = record.primary.task
    return mission


def _check_numbers(record: MissionRecord) -> None:
    name, enemies = record.name, _("Enemies")
    at_most(MOST_WAVES, len(record.waves), name, enemies)
    at_most(MOST_ALLIES, len(record.allies), name, _("Allies"))
    at_most(MOST_IN_A_POOL, len(record.secondaries), name, _("Secondary missions"))
    for wave in record.waves:
        cleaned(WaveForm, name, count=wave.count, round=wave.round)
    at_most(MOST_ENEMIES, sum(wave.count for wave in record.waves) + len(record.allies), name, enemies)
    used = {wave.profile for wave in record.waves} | {ally.profile for ally in record.allies}
    if sorted(used) != sorted(profile.key for profile in record.profiles):
        raise Unsound(
            name, enemies, _("The enemies and allies do not match the profiles that come with them.")
        )


def _allies(record: MissionRecord, profiles: Mapping[str, EnemyProfile]) -> list[Ally]:
    field = NameField(label=_("Allies"), required=False)
    return [
        Ally(profile=profiles[one.profile], name=through(field, record.name, one.name))
        for one in record.allies
    ]


@transaction.atomic
def restore_mission(owner: User | None, record: MissionRecord) -> Mission:
    """Always a new mission. It shares the profiles, secondaries and deck that the owner already has."""
    mission = _unsaved_mission(owner, record)
    _check_numbers(record)
    profiles: dict[str, EnemyProfile] = {}
    for profile in record.profiles:
        profiles[profile.key] = restore_profile(owner, profile, profiles.values())
    pool: list[Secondary] = []
    for secondary in record.secondaries:
        pool.append(restore_secondary(owner, secondary, pool))
    mission.deck = restore_deck(owner, record.deck) if record.deck else None
    mission.quarry = profiles[key] if (key := record.primary.task.profile) else None
    waves = [Wave(profile=profiles[one.profile], count=one.count, round=one.round) for one in record.waves]
    allies = _allies(record, profiles)
    if lacking := primary_lacks(mission, waves, allies):
        raise Unsound(record.name, _("Primary goal"), str(LACKS[lacking]))
    return save_mission(mission, waves, pool, allies=allies)
