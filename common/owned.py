"""What every thing in a master's library has in common."""

from typing import Self

from django.conf import settings
from django.db import models

from common.refusals import Stale
from engine.names import NAME_LENGTH, free_name

TEXT_LENGTH = 400


class Owned(models.Model):
    """A thing in somebody's library.

    The owner is empty only until the first account exists, which then adopts the row.
    """

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @classmethod
    def ownerless(cls) -> "models.QuerySet[Self]":
        """The rows that the first account adopts."""
        return cls._default_manager.filter(owner=None)

    def names_in_library(self) -> list[str]:
        """The names of all that its owner has of this kind."""
        return list(type(self)._default_manager.filter(owner=self.owner_id).values_list("name", flat=True))

    def free_name(self, name: str) -> str:
        """The name, with a number if another thing in the library has it. One that it has already stays."""
        others = type(self)._default_manager.filter(owner=self.owner_id).exclude(pk=self.pk)
        return (
            name if self.pk and name == self.name else free_name(name, others.values_list("name", flat=True))
        )

    def name_of_copy(self) -> str:
        return free_name(self.name, self.names_in_library())

    def save_over(self, revision: int) -> None:
        """Saves, unless the row has moved on from the revision that was edited. Needs a transaction."""
        if self.pk:
            rows = type(self)._default_manager.filter(pk=self.pk, revision=revision)
            if not rows.update(revision=revision + 1):
                raise Stale
            self.revision = revision + 1
        self.save()


class Reusable(Owned):
    """A thing that missions share.

    `starter_key` marks what came with the starter campaign, so that a second one finds it again.
    """

    starter_key = models.CharField(max_length=40, blank=True)

    class Meta:
        abstract = True
        ordering = ("name", "pk")
