from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized

from django.db import transaction
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from accounts.models import User
from characters.models.bases import comma_separated
from characters.services.sheets import save_weapons
from common.deletion import delete_unless_in, delete_unused
from common.refusals import Refused
from engine.data import setup
from engine.data.goals import LAST_ROUND, Goal, Task
from engine.data.sheet import Sheet
from engine.data.stats import MOST_CHARACTERS
from engine.driver import Die
from engine.modules.open_missions.primaries import as_played
from engine.names import free_name
from engine.planning import MOST_ENEMIES, Lack, LooseEnd, fitted, lack, loose_ends, scaled, scaled_scenes
from missions.goals import LACKS
from missions.models import (
    ABSENT,
    PRIMARY,
    PRIMARY_POINTS,
    SECONDARY_POINTS,
    Ally,
    EnemyProfile,
    EnemyWeapon,
    Mission,
    Secondary,
    Wave,
)
from missions.scenes.script import Script, brought_by, script_of, store, to_engine
from missions.story.services import check_crates

_FIELDING = ("waves__profile", "scenes__deeds__profile", "scenes__deeds__into")
_LOOSE_ENDS = {
    LooseEnd.ENEMY: gettext_lazy("The scene “%(scene)s” names an enemy that is not in the mission."),
    LooseEnd.LURKER: gettext_lazy("The scene “%(scene)s” reveals lurkers that the mission does not have."),
    LooseEnd.OBJECTIVE: gettext_lazy(
        "The scene “%(scene)s” needs an objective that the mission does not have."
    ),
    LooseEnd.CRATE: gettext_lazy("The scene “%(scene)s” needs a crate that the mission does not have."),
    LooseEnd.GOAL: gettext_lazy("The scene “%(scene)s” waits for a goal that no scene adds."),
    LooseEnd.SCENE: gettext_lazy("The scene “%(scene)s” follows a scene that the mission does not have."),
}


def profile_keys(rows: Iterable[Wave | Ally], script: Script) -> dict[EnemyProfile, str]:
    profiles = dict.fromkeys([*(row.profile for row in rows), *brought_by(script)])
    return {profile: f"profile{n}" for n, profile in enumerate(profiles, start=1)}


def primary_task(mission: Mission, keys: Mapping[EnemyProfile, str]) -> Task:
    return replace(mission.task, profile=keys.get(mission.quarry, ABSENT) if mission.quarry else "")


def _sheets(allies: Sequence[Ally]) -> tuple[Sheet, ...]:
    sheets: list[Sheet] = []
    for n, ally in enumerate(allies, 1):
        name = free_name(str(ally), (sheet.name for sheet in sheets))
        sheets.append(replace(ally.profile.to_engine(f"ally{n}"), name=name))
    return tuple(sheets)


def as_written(
    mission: Mission, waves: Sequence[Wave], allies: Sequence[Ally], script: Script
) -> setup.Setup:
    """The mission as it is written, with its primary alone."""
    keys = profile_keys(waves, script)
    task = primary_task(mission, keys)
    return setup.Setup(
        party=(),
        profiles=tuple(profile.to_engine(key) for profile, key in keys.items()),
        waves=tuple(setup.Wave(keys[wave.profile], wave.count, wave.round, wave.lurking) for wave in waves),
        allies=_sheets(allies),
        goals=(Goal(PRIMARY, mission.primary, PRIMARY_POINTS, mission.primary_text, True, task=task),),
        objectives=mission.objectives,
        crates=mission.crates,
        house_rules=setup.HouseRules(round_limit=LAST_ROUND),
        traits=mission.traits,
        scenes=to_engine(script, keys),
    )


def primary_lacks(
    mission: Mission, waves: Sequence[Wave], allies: Sequence[Ally], script: Script | None = None
) -> Lack | None:
    """With no `script`, the mission has its stored scenes."""
    table = as_written(mission, waves, allies, script_of(mission) if script is None else script)
    return lack(table.goals[0].task, table)


def check_scenes(table: setup.Setup) -> None:
    """Refuses a scene that names something which is gone, so that no battle ever meets one."""
    for scene, what in loose_ends(table):
        raise Refused(_LOOSE_ENDS[what] % {"scene": scene.name})


def table_for(mission: Mission, size: int, house_rules: setup.HouseRules) -> setup.Setup:
    """The mission's set-up for a party of that size, with its primary alone.

    Prefetched rows cost no query.
    """
    waves, allies = list(mission.waves.all()), list(mission.allies.all())
    for rows in (waves, allies):
        prefetch_related_objects(rows, "profile__weapons")
    table = as_written(mission, waves, allies, script_of(mission))
    arriving = scaled(table.waves, mission.written_for, size, MOST_ENEMIES - len(allies))
    scenes = scaled_scenes(table.scenes, mission.written_for, size)
    table = replace(table, waves=arriving, scenes=scenes, house_rules=house_rules)
    return replace(table, goals=tuple(fitted(as_played(goal, table), table) for goal in table.goals))


def secondaries_for(mission: Mission, table: setup.Setup, party: int) -> list[Secondary]:
    pool = sorted(mission.secondaries.all(), key=lambda one: one.pk)
    return [one for one in pool if not lack(one.task, table, party)]


def size_for(mission: Mission, party: Sized = ()) -> int:
    return len(party) or mission.written_for or MOST_CHARACTERS


def secondary_goal(secondary: Secondary, number: int) -> Goal:
    return Goal(f"secondary{number}", secondary.name, SECONDARY_POINTS, secondary.text, task=secondary.task)


def _draw(pool: list[Secondary], count: int, die: Die) -> Iterator[Goal]:
    for n in range(1, min(count, len(pool)) + 1):
        yield secondary_goal(pool.pop(die(len(pool)) - 1), n)


def setup_of(
    mission: Mission, die: Die, party: tuple[Sheet, ...] = (), house_rules: setup.HouseRules | None = None
) -> setup.Setup:
    """The set-up of a battle. With no party, the enemies are as they were written."""
    size = size_for(mission, party)
    table = table_for(mission, size, house_rules or setup.HouseRules())
    drawn = _draw(secondaries_for(mission, table, size), mission.secondaries_drawn, die)
    deck = mission.deck.to_engine() if mission.deck else ()
    return replace(table, party=party, deck=deck, goals=(*table.goals, *drawn))


@transaction.atomic
def save_mission(
    mission: Mission,
    waves: Iterable[Wave],
    secondaries: Iterable[Secondary],
    revision: int = 0,
    allies: Iterable[Ally] = (),
    script: Script | None = None,
) -> Mission:
    """With no `script`, its scenes stay as they are."""
    enemies = [
        Wave(mission=mission, profile=row.profile, count=row.count, round=row.round, lurking=row.lurking)
        for row in waves
    ]
    friends = [Ally(mission=mission, profile=row.profile, name=row.name) for row in allies]
    table = as_written(mission, enemies, friends, script_of(mission) if script is None else script)
    if lacking := lack(table.goals[0].task, table):
        raise Refused(str(LACKS[lacking]))
    check_scenes(table)
    check_crates(mission)
    mission.edited = revision + 1 if mission.pk else mission.revision
    mission.save_over(revision)
    mission.waves.all().delete()
    mission.allies.all().delete()
    Wave.objects.bulk_create(enemies)
    Ally.objects.bulk_create(friends)
    mission.secondaries.set(secondaries)
    if script is not None:
        store(script, mission)
    return mission


def copy_mission(mission: Mission) -> Mission:
    copy = Mission.objects.get(pk=mission.pk)
    copy.pk, copy.name, copy.starter_key = None, mission.name_of_copy(), ""
    rows = mission.waves.all(), mission.secondaries.all()
    return save_mission(copy, *rows, allies=mission.allies.all(), script=script_of(mission))


def delete_mission(mission: Mission) -> None:
    delete_unused(mission, _("“%(name)s” cannot be deleted while a campaign uses it.") % {"name": mission})


@transaction.atomic
def save_profile(profile: EnemyProfile, weapons: Sequence[EnemyWeapon], revision: int = 0) -> EnemyProfile:
    profile.save_over(revision)
    for weapon in weapons:
        weapon.profile = profile
    save_weapons(profile.weapons.all(), weapons)
    # A mission whose goal cannot be met would not come back from an archive or a pack.
    for mission in _missions_with(profile, _FIELDING):
        if lacking := primary_lacks(mission, list(mission.waves.all()), list(mission.allies.all())):
            reason = _("With this change the primary goal of “%(mission)s” could not be met. %(reason)s")
            raise Refused(reason % {"mission": mission, "reason": LACKS[lacking]})
    return profile


def copy_profile(profile: EnemyProfile) -> EnemyProfile:
    copy = EnemyProfile.objects.get(pk=profile.pk)
    weapons = list(copy.weapons.all())
    copy.pk, copy.name, copy.starter_key = None, profile.name_of_copy(), ""
    for weapon in weapons:
        weapon.pk = None
    return save_profile(copy, weapons)


@transaction.atomic
def save_secondary(secondary: Secondary, revision: int = 0) -> Secondary:
    secondary.save_over(revision)
    return secondary


def _missions_with(thing: EnemyProfile | Secondary, uses: Iterable[str]) -> list[Mission]:
    return list(dict.fromkeys(one for use in uses for one in Mission.objects.filter(**{use: thing})))


@transaction.atomic
def delete_profile(profile: EnemyProfile) -> None:
    delete_unless_in(profile, _missions_with(profile, (*_FIELDING, "allies__profile")))


@transaction.atomic
def delete_secondary(secondary: Secondary) -> None:
    delete_unless_in(secondary, _missions_with(secondary, ("secondaries", "scenes__deeds__secondary")))


def keywords_of(owner: User) -> list[str]:
    written = EnemyProfile.objects.filter(owner=owner).values_list("keywords", flat=True).distinct()
    return [keyword for keywords in written for keyword in comma_separated(keywords)]
