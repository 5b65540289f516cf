"""A mission, with all that it uses, as a record for an archive."""

import msgspec
from msgspec import UNSET, Struct, UnsetType

from characters.archive import WeaponRecord, weapon_record
from engine.data.abilities import Ability
from engine.data.base import Traits
from engine.data.goals import Task
from engine.data.scenes import Scene
from engine.data.setup import Wave
from engine.data.sheet import Stats
from missions.models import EnemyProfile, Mission
from missions.scenes.script import handouts_of, pictures_of, script_of, to_engine
from missions.services import primary_task, profile_keys
from missions.story.data import MissionStory
from stratagems.archive import DeckRecord, deck_record


class ProfileRecord(Struct, frozen=True, omit_defaults=True):
    key: str
    name: str
    stats: Stats
    keywords: str
    models: int
    weapons: tuple[WeaponRecord, ...]
    traits: Traits = ()
    abilities: tuple[Ability, ...] = ()
    fires_everything: bool = False
    picture: str = ""


class GoalRecord(Struct, frozen=True):
    name: str
    text: str
    task: Task = Task()


class AllyRecord(Struct, frozen=True):
    profile: str
    name: str = ""


class MissionRecord(Struct, frozen=True):
    """Waves, allies, scenes and the primary's task name a profile by its key.

    `board` is JSON, or blank. `handouts` has the texts that the scenes show, and `handout_pictures` their
    pictures. A picture is named by its tag, and the file that holds the record carries it.
    """

    name: str
    briefing: str
    primary: GoalRecord
    secondaries: tuple[GoalRecord, ...]
    secondaries_drawn: int
    objectives: int
    crates: int
    profiles: tuple[ProfileRecord, ...]
    waves: tuple[Wave, ...]
    deck: DeckRecord | None
    notes: str = ""
    allies: tuple[AllyRecord, ...] = ()
    written_for: int = 0
    board: str = ""
    traits: Traits | UnsetType = UNSET
    scenes: tuple[Scene, ...] | UnsetType = UNSET
    handouts: dict[str, str] | UnsetType = UNSET
    handout_pictures: dict[str, str] | UnsetType = UNSET
    story: MissionStory | UnsetType = UNSET

    @property
    def pictures(self) -> set[str]:
        shown = (self.handout_pictures or {}).values()
        return {*shown, *(one.picture for one in self.profiles), *(self.story or MissionStory()).pictures} - {
            ""
        }


def profile_record(profile: EnemyProfile, key: str) -> ProfileRecord:
    return ProfileRecord(
        key=key,
        name=profile.name,
        stats=profile.stats(),
        keywords=profile.keywords,
        models=profile.unit_size,
        weapons=tuple(map(weapon_record, profile.weapons.all())),
        traits=profile.traits,
        abilities=profile.abilities,
        fires_everything=profile.fires_everything,
        picture=profile.picture,
    )


def mission_record(mission: Mission) -> MissionRecord:
    waves = list(mission.waves.prefetch_related("profile__weapons"))
    allies = list(mission.allies.prefetch_related("profile__weapons"))
    script = script_of(mission)
    keys = profile_keys([*waves, *allies], script)
    pool = (GoalRecord(one.name, one.text, one.task) for one in mission.secondaries.all())
    return MissionRecord(
        name=mission.name,
        briefing=mission.briefing,
        primary=GoalRecord(mission.primary, mission.primary_text, primary_task(mission, keys)),
        # A pool has no order, so it is given one that is the same on every install.
        secondaries=tuple(sorted(pool, key=msgspec.json.encode)),
        secondaries_drawn=mission.secondaries_drawn,
        objectives=mission.objectives,
        crates=mission.crates,
        profiles=tuple(profile_record(profile, key) for profile, key in keys.items()),
        waves=tuple(Wave(keys[wave.profile], wave.count, wave.round, wave.lurking) for wave in waves),
        deck=deck_record(mission.deck) if mission.deck else None,
        notes=mission.notes,
        allies=tuple(AllyRecord(keys[ally.profile], ally.name) for ally in allies),
        written_for=mission.written_for,
        board=mission.board,
        traits=mission.traits or UNSET,
        scenes=to_engine(script, keys) or UNSET,
        handouts=handouts_of(script) or UNSET,
        handout_pictures=pictures_of(script) or UNSET,
        story=mission.story if mission.story_data else UNSET,
    )
