from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models.people import Member

# By then a job whose worker died has been tried again, so nobody is writing it.
SILENCE = timedelta(minutes=5)


class Export(models.Model):
    """A file that a worker writes for one member. Asking again for the same format replaces it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="exports")
    format = models.CharField(max_length=10)
    # The stage that it is a keepsake of. It is then offered until that stage is taken back.
    stage = models.ForeignKey("campaign.Stage", models.CASCADE, null=True, related_name="exports")
    language = models.CharField(max_length=10)
    # The campaign's revision that the file tells. Once the campaign has moved on, the file is not offered.
    campaign_revision = models.PositiveIntegerField(null=True)
    percent = models.PositiveSmallIntegerField(default=0)
    broken = models.BooleanField(default=False)
    # Compressed, so that storing it holds no tap.
    content = models.BinaryField(default=b"")
    # The words of a PDF with letters that no font has.
    unprintable = models.JSONField(default=list)
    heard_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["member", "format"], name="one_export_per_format"),)

    def __str__(self) -> str:
        return f"export {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("campaign:export_progress", args=[self.member.campaign_id, self.format])

    @property
    def ready(self) -> bool:
        return self.percent == 100

    @property
    def failed(self) -> bool:
        return not self.ready and (self.broken or timezone.now() - self.heard_at > SILENCE)
