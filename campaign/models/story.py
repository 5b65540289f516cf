from django.db import models
from django.utils.translation import gettext as _

from campaign.models.campaigns import Campaign
from campaign.models.party import PartySlot
from engine.names import NAME_LENGTH
from missions.pictures.models import TAG_LENGTH

PASSAGE_LENGTH = 8000


def chapter_title(number: int, title: str = "") -> str:
    numbered = _("Chapter %(chapter)s") % {"chapter": number}
    return f"{numbered}: {title}" if title else numbered


class Passage(models.Model):
    """A piece of the campaign's own story (STORY-1), or a handout that is shown between stages (STORY-6)."""

    class Kind(models.TextChoices):
        PREMISE = "premise"
        CHAPTER = "chapter"
        ENDING = "ending"
        HANDOUT = "handout"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="passages")
    kind = models.CharField(max_length=10, choices=Kind)
    chapter = models.PositiveSmallIntegerField(default=0)
    title = models.CharField(max_length=NAME_LENGTH)
    # Markdown.
    text = models.TextField(blank=True)
    picture = models.CharField(max_length=TAG_LENGTH, blank=True)
    revision = models.PositiveIntegerField(default=0)
    # For a handout that has been shown: how many stages had begun by then. A secret one is its reader's.
    shown_after = models.PositiveIntegerField(null=True)
    secret = models.BooleanField(default=False)
    reader = models.ForeignKey(PartySlot, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ("chapter", "pk")
        constraints = (
            models.UniqueConstraint(
                fields=["campaign", "kind", "chapter"],
                condition=models.Q(kind__in=("premise", "chapter")),
                name="one_passage_to_a_chapter",
            ),
        )

    def __str__(self) -> str:
        return chapter_title(self.chapter, self.title) if self.chapter else self.title

    @property
    def key(self) -> str:
        return f"passage-{self.pk}"


class Mark(models.Model):
    """The master's last word on a fact of the story (STORY-3), given when so many stages had begun."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="marks")
    name = models.CharField(max_length=NAME_LENGTH)
    on = models.BooleanField()
    after_stage = models.PositiveIntegerField()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name
