"""The links by which whoever runs the server lets a master in."""

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Invitation, User
from accounts.services import register_hashed

MOST_INVITATIONS = 50


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


@transaction.atomic
def invite(invitee: str) -> Invitation:
    """Returns the invitation for this name. Inviting somebody twice gives the same link."""
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
    if Invitation.objects.exclude(invitee=invitee).count() >= MOST_INVITATIONS:
        message = _("There can be %(most)s open invitations at most. Revoke one first.")
        raise ValidationError(message % {"most": MOST_INVITATIONS})
    return Invitation.objects.get_or_create(invitee=invitee)[0]


def revoke(pk: int) -> None:
    Invitation.objects.filter(pk=pk).delete()


def accept(token: str, name: str, password: str, guest: User | None) -> User | None:
    """Uses the link up. Returns None if it no longer works."""
    # Hashing takes half a second, for which no tap should wait.
    hashed = make_password(password)
    with transaction.atomic():
        deleted, _kinds = open_invitations().filter(token=token).delete()
        return register_hashed(name, hashed, guest) if deleted else None
