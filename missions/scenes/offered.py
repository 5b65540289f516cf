"""What one scene of a mission may name."""

from functools import cached_property

from missions.forms.library import Library
from missions.models import EnemyProfile, Mission, Secondary
from missions.scenes.script import Script, added_goals, brought_by
from missions.story.services import marks_in_library
from stratagems.models import Card


class Offered:
    """`script` has the mission's stored scenes, among which `key` is the one being written."""

    def __init__(self, mission: Mission, script: Script, key: str) -> None:
        self.mission, self._library = mission, Library(mission)
        self.waves = list(mission.waves.prefetch_related("profile__weapons"))
        self.fielded = list(dict.fromkeys([*(wave.profile for wave in self.waves), *brought_by(script)]))
        self.lurkers = list(dict.fromkeys(wave.profile for wave in self.waves if wave.lurking))
        self.added_goals = list(added_goals(script))
        self.other_scenes = {scene.key: scene.name for scene, _deeds in script if scene.key != key}

    @cached_property
    def profiles(self) -> list[EnemyProfile]:
        return list(self._library.things(EnemyProfile))

    @cached_property
    def cards(self) -> list[Card]:
        return list(self._library.things(Card))

    @cached_property
    def secondaries(self) -> list[Secondary]:
        return list(self._library.things(Secondary))

    @cached_property
    def marks(self) -> list[str]:
        return marks_in_library(self.mission.owner)
