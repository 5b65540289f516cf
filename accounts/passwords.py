"""Changing a password, and resetting one with no mail server.

A session holds a digest of its user's password, so a new password ends every session by itself.
"""

import secrets
from datetime import timedelta

from axes.utils import reset as forget_failures
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttles
from accounts.models import ResetLink, User, digest_of

RESET_HOURS = 24


def confirm(user: User, password: str) -> None:
    """Checks the user's own password. It is throttled, since phones get left on tables."""
    try:
        tried = throttles.count((throttles.PASSWORD_CHECKS, user.pk))
    except throttles.Throttled:
        raise ValidationError(_("Wait five minutes, then try again.")) from None
    if not user.check_password(password):
        raise ValidationError(_("That is not your password."))
    tried.delete()


def change(user: User, password: str) -> None:
    _store(user, make_password(password))


def _store(user: User, hashed: str) -> None:
    user.password = hashed
    with transaction.atomic():
        User.objects.filter(pk=user.pk).update(password=user.password)
        cancel_reset(user)


def start_reset(user: User) -> str:
    """Returns the link's path, which cannot be had again. Any earlier link stops working."""
    secret, expiry = secrets.token_urlsafe(24), timezone.now() + timedelta(hours=RESET_HOURS)
    ResetLink.objects.update_or_create(
        user=user, defaults={"digest": digest_of(secret), "expires_at": expiry}
    )
    return reverse("accounts:reset", args=[secret])


def cancel_reset(user: User) -> None:
    ResetLink.objects.filter(user=user).delete()


def open_resets() -> QuerySet[ResetLink]:
    return ResetLink.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)


def user_to_reset(secret: str) -> User | None:
    link = open_resets().filter(digest=digest_of(secret)).select_related("user").first()
    return link.user if link else None


def reset(secret: str, password: str) -> User | None:
    # Hashing takes half a second, for which no tap should wait.
    return _reset(secret, make_password(password))


@transaction.atomic
def _reset(secret: str, hashed: str) -> User | None:
    """Uses the link up. The tokens go too, since whoever knew the old password may have made one."""
    user = user_to_reset(secret)
    if user is None or not ResetLink.objects.filter(digest=digest_of(secret)).delete()[0]:
        return None
    _store(user, hashed)
    user.tokens.all().delete()
    forget_failures(username=user.username)
    throttles.SIGN_INS_AS_A_NAME.clear(user.username)
    throttles.SIGN_INS_FROM_KNOWN_BROWSERS.clear(user.username)
    throttles.PASSWORD_CHECKS.clear(user.pk)
    return user
