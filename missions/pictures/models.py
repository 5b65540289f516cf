from django.conf import settings
from django.db import models
from django.utils import timezone

TAG_LENGTH = 32


class Picture(models.Model):
    """A JPEG that never changes, so whatever holds its `tag` has a copy of its own. The tag is its digest."""

    tag = models.CharField(max_length=TAG_LENGTH, unique=True)
    jpeg = models.BinaryField()
    # Those who sent it. They may see it before anything uses it.
    senders = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.tag
