import msgspec
from django.db import models
from django.utils import timezone

from characters.history_entries import HistoryEntry, describe
from characters.models.awards import SOURCE_LENGTH
from characters.models.sheets import Character


class HistoryLine(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="history")
    data = models.JSONField()
    source = models.CharField(max_length=SOURCE_LENGTH, blank=True, db_index=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return describe(self.happening)

    @property
    def happening(self) -> HistoryEntry:
        happening: HistoryEntry = msgspec.convert(self.data, HistoryEntry)
        return happening
