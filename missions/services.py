from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from characters.services.sheets import save_weapons
from engine.data import setup
from engine.driver import Die
from missions.models import (
    PRIMARY_POINTS,
    SECONDARY_POINTS,
    EnemyProfile,
    EnemyWeapon,
    Mission,
    Secondary,
    Wave,
)
from stratagems.owned import Refused, listed, name_of_copy
from stratagems.services import delete_unused

PRIMARY = "primary"


def profile_keys(waves: Iterable[Wave]) -> dict[EnemyProfile, str]:
    profiles = dict.fromkeys(wave.profile for wave in waves)
    return {profile: f"profile{n}" for n, profile in enumerate(profiles, start=1)}


def _goals(mission: Mission, die: Die) -> tuple[setup.Goal, ...]:
    goals = [setup.Goal(PRIMARY, mission.primary, PRIMARY_POINTS, mission.primary_text, primary=True)]
    pool = list(mission.secondaries.order_by("pk"))
    for n in range(1, min(mission.secondaries_drawn, len(pool)) + 1):
        drawn = pool.pop(die(len(pool)) - 1)
        goals.append(setup.Goal(f"secondary{n}", drawn.name, SECONDARY_POINTS, drawn.text))
    return tuple(goals)


def setup_of(mission: Mission, die: Die) -> setup.Setup:
    """All but the party and the house rules, which the caller adds with `msgspec.structs.replace`."""
    waves = list(mission.waves.prefetch_related("profile__weapons"))
    keys = profile_keys(waves)
    return setup.Setup(
        party=(),
        profiles=tuple(profile.to_engine(key) for profile, key in keys.items()),
        waves=tuple(setup.Wave(keys[wave.profile], wave.count, wave.round) for wave in waves),
        goals=_goals(mission, die),
        objectives=mission.objectives,
        crates=mission.crates,
        deck=mission.deck.to_engine() if mission.deck else (),
    )


@transaction.atomic
def save_mission(
    mission: Mission, waves: Iterable[Wave], secondaries: Iterable[Secondary], revision: int = 0
) -> Mission:
    mission.save_over(revision)
    fresh = [
        Wave(mission=mission, profile=wave.profile, count=wave.count, round=wave.round) for wave in waves
    ]
    mission.waves.all().delete()
    Wave.objects.bulk_create(fresh)
    mission.secondaries.set(secondaries)
    return mission


def copy_mission(mission: Mission) -> Mission:
    copy = Mission.objects.get(pk=mission.pk)
    copy.pk, copy.name, copy.starter_key = None, name_of_copy(mission.name), ""
    return save_mission(copy, mission.waves.all(), mission.secondaries.all())


def delete_mission(mission: Mission) -> None:
    delete_unused(mission, _("“%(name)s” cannot be deleted while a campaign uses it.") % {"name": mission})


@transaction.atomic
def save_profile(profile: EnemyProfile, weapons: Sequence[EnemyWeapon], revision: int = 0) -> EnemyProfile:
    profile.save_over(revision)
    for weapon in weapons:
        weapon.profile = profile
    save_weapons(profile.weapons.all(), weapons)
    return profile


def copy_profile(profile: EnemyProfile) -> EnemyProfile:
    copy = EnemyProfile.objects.get(pk=profile.pk)
    weapons = list(copy.weapons.all())
    copy.pk, copy.name, copy.starter_key = None, name_of_copy(profile.name), ""
    for weapon in weapons:
        weapon.pk = None
    return save_profile(copy, weapons)


@transaction.atomic
def save_secondary(secondary: Secondary, revision: int = 0) -> Secondary:
    secondary.save_over(revision)
    return secondary


def _delete_unless_in(thing: EnemyProfile | Secondary, missions: Iterable[Mission]) -> None:
    if users := listed(missions):
        raise Refused(
            _("“%(name)s” cannot be deleted: first take it out of %(users)s.")
            % {"name": thing, "users": users}
        )
    thing.delete()


@transaction.atomic
def delete_profile(profile: EnemyProfile) -> None:
    _delete_unless_in(profile, Mission.objects.filter(waves__profile=profile))


@transaction.atomic
def delete_secondary(secondary: Secondary) -> None:
    _delete_unless_in(secondary, secondary.missions.all())
