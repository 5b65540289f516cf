from collections.abc import Collection, Mapping
from typing import ClassVar

from django.db import models

from engine.data.scenes import ABOUT_A_GOAL, ABOUT_AN_ENEMY, Audience, When
from engine.names import NAME_LENGTH
from missions.pictures.models import TAG_LENGTH

HANDOUT_LENGTH = 2000
KEY_LENGTH = 20

_EACH_ROUND = (When.ROUND_BEGINS, When.ROUND_ENDS)


class Scene(models.Model):
    """Its cue is the engine's, with rows in place of keys.

    A cue about a goal means `secondary`, which a scene adds; or `any_secondary`; or else the primary.
    """

    # For each column, the values of `when` that read it.
    READ_BY: ClassVar[Mapping[str, Collection[str]]] = {
        "round": _EACH_ROUND,
        "every": _EACH_ROUND,
        "number": (When.ACTIVATED, When.OPENED, When.WOUNDED, When.AFTER),
        "enemy": ABOUT_AN_ENEMY,
        "secondary": ABOUT_A_GOAL,
        "any_secondary": ABOUT_A_GOAL,
        "after": (When.AFTER,),
    }

    mission = models.ForeignKey("missions.Mission", models.CASCADE, related_name="scenes")
    key = models.CharField(max_length=KEY_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH)
    when = models.CharField(max_length=20)
    round = models.PositiveSmallIntegerField(default=1)
    every = models.PositiveSmallIntegerField(default=0)
    number = models.PositiveSmallIntegerField(default=0)
    enemy = models.ForeignKey("missions.EnemyProfile", models.RESTRICT, null=True, related_name="+")
    secondary = models.ForeignKey("missions.Secondary", models.RESTRICT, null=True, related_name="+")
    any_secondary = models.BooleanField(default=False)
    # The key of another scene.
    after = models.CharField(max_length=KEY_LENGTH, blank=True)
    mark = models.CharField(max_length=NAME_LENGTH, blank=True)
    unmarked = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)
        constraints = [models.UniqueConstraint(fields=("mission", "key"), name="one_scene_to_a_key")]

    def __str__(self) -> str:
        return self.name


class Deed(models.Model):
    """One thing that a scene does."""

    class Kind(models.TextChoices):
        SHOW = "show"
        PLAY = "play"
        BRING = "bring"
        AMBUSH = "ambush"
        TRANSFORM = "transform"
        ADD_GOAL = "add_goal"
        SET_MARK = "set_mark"
        FINISH = "finish"

    # For each column, the kinds that read it.
    READ_BY: ClassVar[Mapping[str, Collection[str]]] = {
        **dict.fromkeys(("to", "title", "text", "picture"), (Kind.SHOW,)),
        "card": (Kind.PLAY,),
        "profile": (Kind.PLAY, Kind.BRING, Kind.AMBUSH, Kind.TRANSFORM),
        "count": (Kind.BRING,),
        **dict.fromkeys(("into", "afresh"), (Kind.TRANSFORM,)),
        "secondary": (Kind.ADD_GOAL,),
        **dict.fromkeys(("mark", "on"), (Kind.SET_MARK,)),
        "won": (Kind.FINISH,),
    }

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="deeds")
    kind = models.CharField(max_length=10, choices=Kind)
    to = models.CharField(max_length=10, default=Audience.EVERYONE.value)
    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Markdown.
    text = models.TextField(blank=True)
    picture = models.CharField(max_length=TAG_LENGTH, blank=True)
    card = models.ForeignKey("stratagems.Card", models.RESTRICT, null=True, related_name="+")
    profile = models.ForeignKey("missions.EnemyProfile", models.RESTRICT, null=True, related_name="+")
    count = models.PositiveSmallIntegerField(default=1)
    into = models.ForeignKey("missions.EnemyProfile", models.RESTRICT, null=True, related_name="+")
    afresh = models.BooleanField(default=True)
    secondary = models.ForeignKey("missions.Secondary", models.RESTRICT, null=True, related_name="+")
    mark = models.CharField(max_length=NAME_LENGTH, blank=True)
    on = models.BooleanField(default=True)
    won = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.scene.mission} › {self.scene}"
