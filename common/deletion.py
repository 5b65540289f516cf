"""Deleting a thing that others may be using."""

from collections.abc import Iterable

from django.db.models import Model, ProtectedError, RestrictedError
from django.utils.translation import gettext as _

from common.refusals import Refused, listed


def delete_unused(thing: Model, otherwise: str) -> None:
    """Deletes a thing, or refuses if a row of any app still needs it."""
    try:
        thing.delete()
    except (ProtectedError, RestrictedError) as error:
        raise Refused(otherwise) from error


def delete_unless_in(thing: Model, holders: Iterable[Model]) -> None:
    """Rows of later apps that restrict its deletion are named too."""
    if not (users := listed(holders)):
        try:
            thing.delete()
        except RestrictedError as error:
            users = listed(sorted(set(map(str, error.restricted_objects))))
    if users:
        raise Refused(
            _("“%(name)s” cannot be deleted: first take it out of %(users)s.")
            % {"name": thing, "users": users}
        )
