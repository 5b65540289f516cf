"""API tokens. A secret is 256 random bits."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Token, User, digest_of

MOST_TOKENS = 20


@transaction.atomic
def issue(user: User, name: str) -> str:
    """Returns the secret, which cannot be had again."""
    # On PostgreSQL this makes the two requests of a double click take turns.
    User.objects.select_for_update().get(pk=user.pk)
    if user.tokens.filter(name=name).exists():
        raise ValidationError(_("You already have a token with this name. Revoke it, or choose another."))
    if user.tokens.count() >= MOST_TOKENS:
        raise ValidationError(_("You can have %(most)s tokens at most.") % {"most": MOST_TOKENS})
    secret = f"drp_{secrets.token_urlsafe(32)}"
    user.tokens.create(name=name, digest=digest_of(secret))
    return secret


def revoke(token: Token) -> None:
    token.delete()


def bearer_of(secret: str) -> User | None:
    token = (
        Token.objects.filter(digest=digest_of(secret), user__is_active=True).select_related("user").first()
    )
    if token is None:
        return None
    if token.last_used_on != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(last_used_on=today)
    return token.user
