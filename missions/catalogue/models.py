import msgspec
from django.db import models

from common.owned import Owned
from engine import formats
from missions.catalogue.datasheets import Datasheet

TITLE_LENGTH = 200


class Catalogue(Owned):
    """A master has one at most."""

    loaded_at = models.DateTimeField()


class CatalogueEntry(models.Model):
    """A datasheet, and the words that find it, folded as `common.search` folds a query."""

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=TITLE_LENGTH)
    faction = models.CharField(max_length=TITLE_LENGTH)
    folded_name = models.TextField()
    words = models.TextField()
    # Text, so that it is encoded before the database is locked.
    data = models.TextField()

    class Meta:
        ordering = ("folded_name", "faction", "pk")

    def __str__(self) -> str:
        return self.name

    @property
    def datasheet(self) -> Datasheet:
        return formats.read(msgspec.json.decode(self.data), Datasheet)

    @datasheet.setter
    def datasheet(self, datasheet: Datasheet) -> None:
        self.data = msgspec.json.encode(formats.stored(datasheet)).decode()
