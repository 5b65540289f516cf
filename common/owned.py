"""What every thing in a master's library has in common."""

from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.utils.translation import gettext as _

from engine.names import NAME_LENGTH, free_name, is_taken


class Refused(Exception):
    """Nothing was changed. The message is for the person who asked, in their language."""


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__(
            _(
                "This was changed somewhere else while you were editing, so nothing was saved. "
                "Open it again to see the newer version."
            )
        )


class NameOfAGuest(Refused):
    def __init__(self, name: str) -> None:
        wording = _(
            "Somebody called “%(name)s” is at this table. "
            "If that is you, tap your name above. If not, choose another."
        )
        super().__init__(wording % {"name": name})


def require_free_name(name: str, taken: Iterable[str]) -> None:
    """For a name that somebody has typed or picked. What is copied or imported is numbered instead."""
    if is_taken(name, taken):
        raise Refused(_("The name “%(name)s” is already taken here. Choose another.") % {"name": name})


class Owned(models.Model):
    """The owner is empty only until the first account exists, which then adopts the row."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def names_in_library(self) -> list[str]:
        """Of all that its owner has of this kind."""
        return list(type(self)._default_manager.filter(owner=self.owner_id).values_list("name", flat=True))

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
    """`starter_key` marks what came with the starter campaign, so that a second one finds it again."""

    starter_key = models.CharField(max_length=40, blank=True)

    class Meta:
        abstract = True
        ordering = ("name", "pk")


def listed(things: Iterable[object]) -> str:
    return ", ".join(dict.fromkeys(map(str, things)))
