import zlib
from functools import cached_property
from typing import Any

import msgspec
from django.conf import settings
from django.db import models

from battles.forecasts.balance import Trial
from battles.forecasts.subject import Subject
from battles.simulation.records import Game
from engine import formats
from engine.data import commands
from engine.data.battle import Battle as State


def current_format() -> int:
    return formats.FORMAT


class Battle(models.Model):
    """A stored battle.

    `revision` counts the entries. A page older than `settled` no longer shows what is being asked.
    """

    revision = models.PositiveIntegerField(default=0)
    settled = models.PositiveIntegerField(default=0)
    # The `settled` at which somebody opened a tactic. A row of enemies waits for them.
    held = models.PositiveIntegerField(null=True)
    closed = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    # The state at this revision, once `store.state_of` has read it.
    state: State | None = None

    def __str__(self) -> str:
        return f"battle {self.pk}"

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        self.state = None
        super().refresh_from_db(*args, **kwargs)


class Seat(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    master = models.BooleanField(default=False)
    referee = models.BooleanField(default=False)
    units = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"seat {self.pk}"

    def to_engine(self) -> commands.Seat:
        return commands.Seat(self.master, tuple(self.units), self.referee)


class Habit(models.Model):
    """How somebody likes to roll, and the tips that they have had. It goes with them to every battle."""

    class Way(models.TextChoices):
        OUTCOME = "outcome"
        COUNT = "count"
        FACES = "faces"
        APP = "app"

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="habit")
    way = models.CharField(max_length=7, choices=Way, default=Way.OUTCOME)
    own_saves = models.BooleanField(default=False)
    tips = models.BooleanField(default=True)
    tips_read = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"habit {self.pk}"


class Entry(models.Model):
    """One request: what was asked, what happened, and the state after it."""

    class Kind(models.TextChoices):
        START = "start"
        PLAY = "play"
        UNDO = "undo"
        # It changes nothing that undo could restore: a throw in the dice tray, or a change of seats.
        NOTE = "note"

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=5, choices=Kind)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    by_master = models.BooleanField(default=False)
    key = models.CharField(max_length=64, blank=True)
    # JSON as text, since jsonb would reorder it.
    inputs = models.TextField(default="[]")
    events = models.TextField(default="[]")
    # That of its events. The state names its own.
    format = models.PositiveSmallIntegerField(default=current_format)
    # Compressed. A battle that is closed for good keeps only the last one.
    state = models.BinaryField()
    # It rolled the server's dice or showed a secret, so only the master can undo it.
    sealed = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "number"], name="one_entry_a_revision"),
            models.UniqueConstraint(
                fields=["battle", "user", "key"], condition=~models.Q(key=""), name="a_request_acts_once"
            ),
        ]

    def __str__(self) -> str:
        return f"entry {self.number}"


class Pause(models.Model):
    """How the table was left, for when play starts again."""

    battle = models.OneToOneField(Battle, models.CASCADE, related_name="pause")
    note = models.TextField(blank=True)
    photo = models.BinaryField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"pause {self.pk}"


class Forecast(models.Model):
    """Games that bots play for one master: a single trial or, with an `evening`, a search through several."""

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"
        ACCEPTED = "accepted"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Whatever lent the party, such as a campaign.
    host = models.CharField(max_length=40)
    mission = models.ForeignKey("missions.Mission", models.CASCADE, related_name="+")
    mission_revision = models.PositiveIntegerField()
    subject_data = models.TextField()
    seed = models.PositiveIntegerField()
    evening = models.CharField(max_length=10, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    trial_data = models.TextField()
    # In each trial. Of the last trial's, `dealt` are in batches, and `awaited` has each open batch's first.
    games = models.PositiveIntegerField()
    dealt = models.PositiveIntegerField(default=0)
    awaited = models.JSONField(default=list)
    # Compressed.
    sample = models.BinaryField(default=b"")
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(status="running"), name="one_running_forecast_each"
            )
        ]

    def __str__(self) -> str:
        return f"forecast {self.pk}"

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def job_keys(self) -> str:
        """The prefix of its jobs' keys."""
        return f"{self.pk}:"

    @cached_property
    def subject(self) -> Subject:
        return formats.read(msgspec.json.decode(self.subject_data), Subject)

    @property
    def trials(self) -> list[Trial]:
        return msgspec.json.decode(self.trial_data, type=list[Trial])

    @trials.setter
    def trials(self, trials: list[Trial]) -> None:
        self.trial_data = msgspec.json.encode(trials).decode()

    @property
    def sample_game(self) -> Game | None:
        return msgspec.json.decode(zlib.decompress(self.sample), type=Game) if self.sample else None
