"""A guest is known only by their seats, so those can move to another user."""

from collections.abc import Iterable

from django.db.models import SET_NULL, ForeignObjectRel
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refused
from engine.names import free_name

# Sent with `guest`, `user` and `master`, in the transaction that gives the guest's seats to the user.
seats_returned = Signal()


def _holds_something(guest: User) -> bool:
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.on_delete != SET_NULL:
            model = relation.field.model
            if model._meta.app_label != "accounts" and model._base_manager.filter(
                **{relation.field.name: guest}
            ):
                return True
    return False


def delete_if_unused(user: User) -> None:
    """Deletes a guest who has no seat and owns nothing."""
    if user.is_guest and not _holds_something(user):
        User.objects.filter(pk=user.pk).delete()


def number_namesakes(people: Iterable[User]) -> None:
    """Renames guests until no two at a table share a name. Accounts' names differ already, and stay."""
    taken: list[str] = []
    for user in sorted(people, key=lambda one: one.is_guest):
        name = free_name(user.name, taken)
        if user.is_guest and name != user.name:
            User.objects.filter(pk=user.pk).update(name=name)
        taken.append(name)


class NameOfAGuest(Refused):
    def __init__(self, name: str) -> None:
        wording = _(
            "Somebody called “%(name)s” is at this table. "
            "If that is you, tap your name above. If not, choose another."
        )
        super().__init__(wording % {"name": name})
