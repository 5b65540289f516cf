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
    if users := listed(holders):
        raise Refused(
            _("“%(name)s” cannot be deleted: first take it out of %(users)s.")
            % {"name": thing, "users": users}
        )
    delete_unused(thing, _("“%(name)s” cannot be deleted while a mission’s scene uses it.") % {"name": thing})
