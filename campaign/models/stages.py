from functools import cached_property
from typing import ClassVar

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.models.campaigns import Campaign
from campaign.models.party import PartySlot
from campaign.models.people import Member
from characters.models import Kind
from characters.models.awards import KIND_NAMES, Result
from characters.outings import LINE_LENGTH, Outing
from engine import formats
from engine.data.cards import Card
from engine.data.goals import Goal
from engine.data.scenes import Shown
from engine.names import NAME_LENGTH
from missions.models import HasStory
from rulebook.blows import Blow
from rulebook.names import choice_name

ACCOUNT_LENGTH = 20_000


class StageQuerySet(models.QuerySet["Stage"]):
    def done(self) -> "StageQuerySet":
        return self.filter(status=Stage.Status.DONE)

    def open(self) -> "StageQuerySet":
        return self.exclude(status=Stage.Status.DONE)


class Stage(HasStory):
    """One battle and what came of it. An epilogue has no battle: it finishes a campaign between stages."""

    class Form(models.TextChoices):
        BATTLE = "battle"
        PAPER = "paper"
        EPILOGUE = "epilogue"

    class Status(models.TextChoices):
        FIGHTING = "fighting"
        RECKONING = "reckoning"
        APPLYING = "applying"
        DONE = "done"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stages")
    number = models.PositiveIntegerField()
    form = models.CharField(max_length=10, choices=Form)
    status = models.CharField(max_length=10, choices=Status)
    mission = models.ForeignKey("missions.Mission", models.PROTECT, null=True, related_name="+")
    # The mission as it was when played.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    briefing = models.TextField(blank=True)
    board = models.TextField(blank=True)
    # The texts of its scenes by key, secrets and all.
    handouts = models.JSONField(default=dict)
    # The tags of their pictures by the same keys, and those of the enemies' and allies' by name.
    handout_pictures = models.JSONField(default=dict)
    unit_pictures = models.JSONField(default=dict)
    # Which of them its battle showed, and to whom.
    shown_data = models.JSONField(default=list)
    # The campaign's marks as its scenes left them. None if it had no scenes.
    marks = models.JSONField(null=True)
    # The house rule as it was when the stage began. A battle has its own copy of the others.
    prestige_when = models.CharField(max_length=10, default="campaign")
    battle = models.OneToOneField("battles.Battle", models.PROTECT, null=True, related_name="+")
    ending = models.CharField(max_length=20, blank=True)
    rounds = models.PositiveSmallIntegerField(default=0)
    goal_data = models.JSONField(default=list)
    # On paper, how many of the secondaries among its goals were drawn at the table. Format 1 kept no number.
    secondaries_drawn = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveSmallIntegerField(default=0)
    # The master's own telling, in Markdown. Every member reads it.
    account = models.TextField(blank=True)
    finale = models.BooleanField(default=False)
    last_passage = models.ForeignKey("campaign.Passage", models.RESTRICT, null=True, related_name="+")
    # The key of the step of its end that is being told. Blank before the first.
    telling = models.CharField(max_length=30, blank=True)
    # Rises each time the awards are taken back, which voids older forms and jobs.
    attempt = models.PositiveIntegerField(default=0)
    # With no master: for each member who has confirmed, the attempt and the results that they saw.
    agreed = models.JSONField(default=dict)
    job = models.ForeignKey("jobs.Job", models.SET_NULL, null=True, related_name="+")
    started_at = models.DateTimeField(auto_now_add=True)

    objects = StageQuerySet.as_manager()

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["campaign", "number"], name="one_stage_per_number"),
            models.UniqueConstraint(
                fields=["campaign"], condition=~models.Q(status="done"), name="one_open_stage"
            ),
        )

    def __str__(self) -> str:
        if self.form == self.Form.EPILOGUE:
            return _("Epilogue")
        return _("Stage %(number)s: %(mission)s") % {"number": self.number, "mission": self.name}

    def get_absolute_url(self) -> str:
        if self.status == self.Status.FIGHTING:
            return reverse("battles:battle", args=[self.battle_id])
        return reverse("campaign:stage", args=[self.campaign_id, self.number])

    @property
    def goals(self) -> tuple[Goal, ...]:
        return msgspec.convert(self.goal_data, tuple[Goal, ...])

    @property
    def shown(self) -> tuple[Shown, ...]:
        return msgspec.convert(self.shown_data, tuple[Shown, ...])

    @property
    def outcome(self) -> str:
        """What its mission tells of this result, in Markdown."""
        return self.story.victory if self.won else self.story.defeat

    @property
    def known_goals(self) -> tuple[Goal, ...]:
        """The goals that were surely in play.

        A paper stage holds its whole pool of secondaries, so only the ticked ones count.
        """
        return tuple(goal for goal in self.goals if goal.primary or goal.done or self.form != self.Form.PAPER)

    @property
    def most_secondaries(self) -> int:
        """How many secondaries can be achieved."""
        listed = sum(not goal.primary for goal in self.goals)
        if self.secondaries_drawn is None and self.form == self.Form.PAPER and self.mission:
            return min(listed, self.mission.secondaries_drawn)
        return listed if self.secondaries_drawn is None else self.secondaries_drawn

    @property
    def secondaries_full(self) -> bool:
        return sum(goal.done and not goal.primary for goal in self.goals) >= self.most_secondaries

    def goals_for(self, member: Member) -> tuple[Goal, ...]:
        return self.goals if member.is_master and self.status == self.Status.RECKONING else self.known_goals

    def set_goals(self, goals: tuple[Goal, ...]) -> None:
        self.goal_data = msgspec.to_builtins(goals)
        self.points = sum(goal.points for goal in goals if goal.done)

    @property
    def results(self) -> "list[Participant]":
        """Its participants. While a battle is open again, their rows only keep the master's words."""
        return [] if self.status == self.Status.FIGHTING else list(self.participants.all())

    @property
    def gain(self) -> str:
        return _("+%(points)s VP") % {"points": self.points} if self.points else _("No VP")

    @property
    def won(self) -> bool:
        return any(goal.primary and goal.done for goal in self.goals)

    @property
    def verdict(self) -> str:
        return _("Victory") if self.won else _("Defeat")

    @property
    def discardable(self) -> bool:
        """Whether it can be dropped as a mistake: its battle is over, and never got past round 1."""
        return self.status == self.Status.RECKONING and self.rounds <= 1

    @property
    def source(self) -> str:
        """Marks what this stage gave the characters, so that it can be taken back."""
        return f"stage:{self.pk}"


class Participant(models.Model):
    """How a character came out of a stage that it fought in."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="participants")
    slot = models.ForeignKey(PartySlot, models.CASCADE, related_name="participants")
    died = models.BooleanField(default=False)
    crates = models.PositiveSmallIntegerField(default=0)
    # What the log says that it did. Null for a stage stored before careers were kept, until a job reads it.
    logged = models.JSONField(null=True, default=dict)
    # The master's words, which take the place of the log's.
    line = models.CharField(max_length=LINE_LENGTH, blank=True)
    felled_by = models.CharField(max_length=LINE_LENGTH, blank=True)

    class Meta:
        ordering = ("slot__number",)
        constraints = (models.UniqueConstraint(fields=["stage", "slot"], name="one_part_per_place"),)

    def __str__(self) -> str:
        return str(self.slot)

    @property
    def as_logged(self) -> Outing:
        return msgspec.convert(self.logged or {}, Outing)

    @cached_property
    def outing(self) -> Outing:
        logged = self.as_logged
        blow = logged.blow or Blow()
        blow = Blow(blow.round, self.felled_by) if self.felled_by else blow
        return replace(logged, line=self.line, blow=blow if self.died else None)


class DueRewards(models.Manager["Reward"]):
    def get_queryset(self) -> models.QuerySet["Reward"]:
        return super().get_queryset().filter(set_aside=False)


class Reward(Result):
    """A scar, modification or prestige that a stage owes. Its `rule` is blank until the row is known."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rewards")
    slot = models.ForeignKey(PartySlot, models.CASCADE, related_name="rewards")
    kind = models.CharField(max_length=12, choices=Kind)
    number = models.PositiveSmallIntegerField(default=1)
    weapon = models.ForeignKey("characters.Weapon", models.SET_NULL, null=True, related_name="+")
    weapon_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Every throw. All but the one that gave the result were duplicates.
    faces = models.JSONField(default=list)
    by_server = models.BooleanField(default=False)
    choice = models.CharField(max_length=30, blank=True)
    card = models.JSONField(null=True)
    # The master's cards that its player may see, and choose a personal one among.
    offered = models.ManyToManyField("stratagems.Card", related_name="+")
    # Where its award goes on: the weapon that it was given to, or was on when the stage was taken back.
    handed_to = models.ForeignKey("characters.Weapon", models.SET_NULL, null=True, related_name="+")
    removed = models.BooleanField(default=False)
    # The names of the character and weapon that it was given to as it was rolled.
    given_to = models.TextField(blank=True)
    # Its award's note, kept while the stage is taken back.
    note = models.CharField(max_length=LINE_LENGTH, blank=True)
    # No longer due. It is kept so that a slip of the master's costs nobody their die.
    set_aside = models.BooleanField(default=False)
    # Rises each time the server is asked to roll, which voids an older job.
    asked = models.PositiveIntegerField(default=0)
    job = models.ForeignKey("jobs.Job", models.SET_NULL, null=True, related_name="+")

    objects: ClassVar[DueRewards] = DueRewards()
    with_set_aside: ClassVar[models.Manager["Reward"]] = models.Manager()

    class Meta:
        ordering = ("slot__number", "-kind", "number")
        constraints = (
            models.UniqueConstraint(fields=["stage", "slot", "kind", "number"], name="one_reward_each"),
        )

    @property
    def engine_card(self) -> Card | None:
        return formats.read(self.card, Card) if self.card else None

    @property
    def chosen(self) -> str:
        card = self.engine_card
        return card.name if card else choice_name(self.choice)

    @property
    def kind_name(self) -> str:
        return str(KIND_NAMES[Kind(self.kind)])

    @property
    def detail(self) -> str:
        return self.given_to or self.weapon_name or self.chosen
