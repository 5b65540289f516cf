"""Deleting an account. The higher apps say what becomes of all that others still need."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import deleting_account


class Outcome(NamedTuple):
    """One thing that deleting would do, or that stands in its way."""

    text: str
    forbids: bool = False


class Handler(NamedTuple):
    """An app's functions for a deletion.

    Each takes the account and, if somebody else is deleting it, that person. `prepare` does slow work
    ahead of the transaction, and so only what is harmless if no deletion follows.
    """

    outcomes: Callable[[User, User | None], Iterable[Outcome]]
    hand_over: Callable[[User, User | None], None]
    prepare: Callable[[User, User | None], None] | None = None


_handlers: list[Handler] = []


def register(handler: Handler) -> None:
    _handlers.append(handler)


def outcomes(user: User, keeper: User | None = None) -> list[Outcome]:
    found = [outcome for handler in _handlers for outcome in handler.outcomes(user, keeper)]
    if user.is_staff and not User.objects.filter(is_staff=True, is_active=True).exclude(pk=user.pk).exists():
        last = _("Nobody else runs this server. Give that job to another account first.")
        found.insert(0, Outcome(last, forbids=True))
    return found


def _require_allowed(user: User, keeper: User | None) -> None:
    if reasons := [outcome.text for outcome in outcomes(user, keeper) if outcome.forbids]:
        raise ValidationError(reasons)


def delete_account(user: User, keeper: User | None = None) -> None:
    """All or nothing. Deleting twice is deleting once."""
    if found := User.objects.filter(pk=user.pk).first():
        _require_allowed(found, keeper)
        deleting_account.send(sender=User, user=found)
        for handler in _handlers:
            if handler.prepare:
                handler.prepare(found, keeper)
        _delete(found, keeper)


@transaction.atomic
def _delete(user: User, keeper: User | None) -> None:
    # On PostgreSQL this makes the last two who run the server take turns.
    locked = User.objects.select_for_update().filter(Q(pk=user.pk) | Q(is_staff=True)).order_by("pk")
    for found in [one for one in locked if one == user]:
        _require_allowed(found, keeper)
        for handler in _handlers:
            handler.hand_over(found, keeper)
        found.delete()
