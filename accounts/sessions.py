"""Whether the sign-in that opened a long-lived connection still holds."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User


class SignIn(NamedTuple):
    session_key: str
    user_id: int
    password_hash: str


def ended(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Those sign-ins that have ended: by signing out, a new password, or a stopped or deleted account."""
    sessions = Session.objects.filter(pk__in={one.session_key for one in sign_ins})
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    users = User.objects.filter(pk__in={one.user_id for one in sign_ins}, is_active=True)
    hashes = dict(users.values_list("pk", "password"))
    return {
        one for one in sign_ins if one.session_key not in keys or hashes.get(one.user_id) != one.password_hash
    }
