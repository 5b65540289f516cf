"""A master's enemy profiles, secondaries and missions, under /api/v1/."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from accounts.api.inputs import Body, Id, check, invalid
from accounts.api.library import Stored, library_routes
from characters.api import (
    WrittenAbilities,
    WrittenWeapon,
    copied,
    sheet_data,
    take_abilities,
    with_kept_columns,
    written_weapon,
)
from common.refusals import Refused
from common.validation import form_data
from engine.core.modules import MODULES
from engine.data.goals import Task
from engine.data.scenes import MOST_SCENES
from engine.data.sheet import with_columns
from engine.data.stats import SHEET_VALUES, Stat
from missions import services
from missions.forms.editor import MissionEditor
from missions.forms.goals import GoalForm, answers_for
from missions.forms.missions import USUAL_PARTY
from missions.forms.profiles import ProfileEditor
from missions.forms.secondaries import SecondaryForm
from missions.models import EnemyProfile, Mission, Secondary
from missions.pictures import api as pictures
from missions.pictures.api import require_usable
from missions.scenes.api import MissionScene, scenes_of, script_from
from missions.scenes.script import PREFETCHED, pictures_of
from missions.story.data import MissionStory
from missions.story.validation import clean_story
from rulebook.extras.api import WrittenTraits, post_traits
from rulebook.extras.traits import ENEMY, MISSION

_GOAL_FIELDS = dict.fromkeys(GoalForm.base_fields, "task") | {"goal_quarry": "quarry"}


@with_kept_columns(value for value in SHEET_VALUES if value.stat == Stat.IGNORE_WOUNDS)
@with_columns(value for value in SHEET_VALUES if value.stat != Stat.IGNORE_WOUNDS)
class StoredProfile(Stored):
    """Its `traits`, `abilities`, `fires_everything`, `ignore_wounds` and `picture` stay when left out."""

    name: str
    keywords: str = ""
    unit_size: int = 1
    weapons: tuple[WrittenWeapon, ...] = ()
    traits: WrittenTraits = UNSET
    abilities: WrittenAbilities = UNSET
    fires_everything: bool | UnsetType = UNSET
    picture: str | UnsetType = UNSET


class StoredSecondary(Stored):
    name: str
    text: str = ""
    task: Task = Task()


class Enemies(Body):
    profile: Id
    count: int = 1
    round: int = 1
    lurking: bool = False


class Ally(Body):
    profile: Id
    name: str = ""


class StoredMission(Stored):
    """`task` is what the primary asks for, and `quarry` the profile that it asks to kill, if not just any.

    Its `traits`, `scenes` and `story` stay as they are when left out.
    """

    name: str
    primary: str
    primary_text: str = ""
    task: Task = Task()
    quarry: Id | None = None
    briefing: str = ""
    notes: str = ""
    written_for: int = USUAL_PARTY
    objectives: int = 0
    crates: int = 0
    waves: tuple[Enemies, ...] = ()
    allies: tuple[Ally, ...] = ()
    secondaries: tuple[Id, ...] = ()
    secondaries_drawn: int = 0
    deck: Id | None = None
    traits: WrittenTraits = UNSET
    scenes: Annotated[tuple[MissionScene, ...], Meta(max_length=MOST_SCENES)] | UnsetType = UNSET
    story: MissionStory | UnsetType = UNSET


def _profile(profile: EnemyProfile) -> StoredProfile:
    return copied(StoredProfile, profile, weapons=tuple(map(written_weapon, profile.weapons.all())))


def _save_profile(profile: EnemyProfile, body: StoredProfile) -> EnemyProfile:
    take_abilities(profile, body.name, body.abilities)
    if body.picture is not UNSET:
        require_usable(profile.owner, {body.picture}, "picture")
        profile.picture = body.picture
    stored = profile.weapons.all() if profile.pk else ()
    editor = ProfileEditor(
        sheet_data(body, profile, ENEMY, body.traits, body.weapons, stored), profile, MODULES
    )
    check(editor.form, editor.weapons.rows)
    return editor.save()


def _secondary(secondary: Secondary) -> StoredSecondary:
    return copied(StoredSecondary, secondary)


def _save_secondary(secondary: Secondary, body: StoredSecondary) -> Secondary:
    form = SecondaryForm(form_data(asdict(body) | answers_for(body.task)), secondary)
    check(form, rename=_GOAL_FIELDS)
    return form.save()


def _mission(mission: Mission) -> StoredMission:
    return copied(
        StoredMission,
        mission,
        quarry=mission.quarry_id,
        deck=mission.deck_id,
        scenes=scenes_of(mission),
        waves=tuple(
            Enemies(wave.profile_id, wave.count, wave.round, wave.lurking) for wave in mission.waves.all()
        ),
        allies=tuple(Ally(ally.profile_id, ally.name) for ally in mission.allies.all()),
        secondaries=tuple(sorted(secondary.pk for secondary in mission.secondaries.all())),
    )


def _save_mission(mission: Mission, body: StoredMission) -> Mission:
    answers = (
        asdict(body) | answers_for(body.task) | {"goal_quarry": body.quarry, "scenes": None, "story": None}
    )
    data = form_data(answers, "waves", "allies")
    post_traits(data, MISSION, body.traits, "traits")
    script = None if body.scenes is UNSET else script_from(mission, body.scenes)
    require_usable(mission.owner, set(pictures_of(script or ()).values()), "scenes")
    if body.story is not UNSET:
        try:
            mission.story = clean_story(body.name, body.story)
        except Refused as refusal:
            raise invalid("story", refusal) from refusal
        require_usable(mission.owner, body.story.pictures, "story")
    editor = MissionEditor(data, mission, MODULES, script=script)
    if not editor.is_valid():
        check(editor.form, editor.waves, editor.allies, rename=_GOAL_FIELDS)
    return editor.save()


urlpatterns = [
    *pictures.urlpatterns,
    *library_routes(
        "profiles",
        "profile",
        EnemyProfile,
        StoredProfile,
        _profile,
        _save_profile,
        services.delete_profile,
        "weapons",
    ),
    *library_routes(
        "secondaries",
        "secondary",
        Secondary,
        StoredSecondary,
        _secondary,
        _save_secondary,
        services.delete_secondary,
    ),
    *library_routes(
        "missions",
        "mission",
        Mission,
        StoredMission,
        _mission,
        _save_mission,
        services.delete_mission,
        "waves",
        "allies",
        "secondaries",
        *(f"scenes__{rows}" for rows in PREFETCHED),
    ),
]
