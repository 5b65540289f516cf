from django.db import models
from django.utils import timezone

from jobs.registry import Queue, forecast_kinds


class JobQuerySet(models.QuerySet["Job"]):
    def on(self, queue: Queue) -> "JobQuerySet":
        forecasts = models.Q(kind__in=forecast_kinds)
        return self.filter(forecasts if queue is Queue.FORECASTS else ~forecasts)

    def unfinished(self) -> "JobQuerySet":
        return self.filter(status__in=[Job.Status.PENDING, Job.Status.RUNNING])

    def due(self) -> "JobQuerySet":
        return self.unfinished().filter(due_at__lte=timezone.now())


class Job(models.Model):
    """A piece of background work. The row is the truth; a Celery message only points at it."""

    class Status(models.TextChoices):
        PENDING = "pending"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=100)
    payload = models.JSONField(default=dict)
    key = models.CharField(max_length=200, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    attempts = models.PositiveSmallIntegerField(default=0)
    # When a worker may next claim it: at once, after a failure's pause, or when a claim's lease ends.
    due_at = models.DateTimeField(default=timezone.now)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["kind", "key"], condition=~models.Q(key=""), name="one_job_per_key"
            ),
        )
        indexes = (models.Index(fields=["status", "due_at"]),)

    def __str__(self) -> str:
        return f"{self.kind} #{self.pk}"

    @property
    def finished(self) -> bool:
        return self.status in (self.Status.DONE, self.Status.FAILED)
