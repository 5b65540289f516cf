import msgspec
from django.db import models

from characters.models.bases import BaseSheet, BaseWeapon, comma_separated
from characters.models.traits import HasTraits
from common.owned import TEXT_LENGTH, Reusable
from engine import formats
from engine.data.goals import Task
from engine.data.sheet import Sheet
from engine.names import NAME_LENGTH
from missions.catalogue import models as catalogue_models  # noqa: F401 (importing them registers them)
from missions.pictures.models import TAG_LENGTH
from missions.scenes import models as scene_models  # noqa: F401
from missions.story.data import MissionStory
from stratagems.models import Deck

# The key in battle of the primary goal, and that of something which the mission names but lacks.
PRIMARY, ABSENT = "primary", "absent"
PRIMARY_POINTS = 3
SECONDARY_POINTS = 1
MOST_SECONDARIES = 3
MOST_MARKERS = 12
MOST_WAVES = 20
MOST_ALLIES = 6
BRIEFING_LENGTH = 4000


class EnemyProfile(BaseSheet, Reusable):
    unit_size = models.PositiveSmallIntegerField(default=1)
    fires_everything = models.BooleanField(default=False)
    picture = models.CharField(max_length=TAG_LENGTH, blank=True)

    class Meta(Reusable.Meta):
        pass

    def to_engine(self, key: str) -> Sheet:
        return Sheet(
            key=key,
            name=self.name,
            stats=self.stats(),
            weapons=tuple(weapon.to_engine() for weapon in self.weapons.all()),
            keywords=comma_separated(self.keywords),
            models=self.unit_size,
            traits=self.traits,
            abilities=self.abilities,
            fires_everything=self.fires_everything,
        )


class EnemyWeapon(BaseWeapon):
    profile = models.ForeignKey(EnemyProfile, models.CASCADE, related_name="weapons")

    class Meta(BaseWeapon.Meta):
        constraints = [
            models.UniqueConstraint(fields=("profile", "number"), name="one_enemy_weapon_to_a_number")
        ]


class HasTask(Reusable):
    """A row with a `task`: what its goal asks for. By default the master decides."""

    task_data = models.JSONField(default=dict)

    class Meta(Reusable.Meta):
        abstract = True

    @property
    def task(self) -> Task:
        return msgspec.convert(self.task_data, Task)

    @task.setter
    def task(self, task: Task) -> None:
        # A profile's key means something only within one battle or archive: see `Mission.quarry`.
        self.task_data = msgspec.to_builtins(msgspec.structs.replace(task, profile=""))


class Secondary(HasTask):
    text = models.CharField(max_length=TEXT_LENGTH, blank=True)


class HasStory(models.Model):
    story_data = models.JSONField(null=True)

    class Meta:
        abstract = True

    @property
    def story(self) -> MissionStory:
        return formats.read(self.story_data, MissionStory) if self.story_data else MissionStory()

    @story.setter
    def story(self, story: MissionStory) -> None:
        self.story_data = None if story == MissionStory() else formats.stored(story)


class Mission(HasTask, HasTraits, HasStory):  # noqa: DJ008 (`Owned` has it)
    # Both are Markdown.
    briefing = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    # The set-up map, as the JSON of `missions.boards`.
    board = models.TextField(blank=True)
    # The last revision that changed more than the board.
    edited = models.PositiveIntegerField(default=0)
    # The size of party that its enemies are counted for. With 0 they do not scale.
    written_for = models.PositiveSmallIntegerField(default=0)
    # The enemies that a primary to kill asks for, if not just any.
    quarry = models.ForeignKey(EnemyProfile, models.RESTRICT, null=True, related_name="+")
    primary = models.CharField(max_length=NAME_LENGTH)
    primary_text = models.CharField(max_length=TEXT_LENGTH, blank=True)
    objectives = models.PositiveSmallIntegerField(default=0)
    crates = models.PositiveSmallIntegerField(default=0)
    secondaries = models.ManyToManyField(Secondary, related_name="missions")
    secondaries_drawn = models.PositiveSmallIntegerField(default=0)
    deck = models.ForeignKey(Deck, models.RESTRICT, null=True, related_name="missions")

    class Meta:
        ordering = ("pk",)


class Wave(models.Model):
    """`count` units of a profile, which are on the table when `round` starts, perhaps unknown to players."""

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="waves")
    profile = models.ForeignKey(EnemyProfile, models.RESTRICT, related_name="waves")
    count = models.PositiveSmallIntegerField(default=1)
    round = models.PositiveSmallIntegerField(default=1)
    lurking = models.BooleanField(default=False)

    class Meta:
        ordering = ("round", "pk")

    def __str__(self) -> str:
        return f"{self.count} × {self.profile}"


class Ally(models.Model):
    """A unit on the squad's side, run by the master. With no `name` it has its profile's."""

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="allies")
    profile = models.ForeignKey(EnemyProfile, models.RESTRICT, related_name="allies")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name or self.profile.name
