"""The one-time link. Whoever can read the server's terminal may create the first account."""

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts.models import SetupLink, User
from accounts.services import create_account, first_account
from accounts.signals import first_account_created


def setup_path() -> str | None:
    """The link's path, the same at every start, or None once there is an account."""
    if first_account():
        return None
    link, _ = SetupLink.objects.get_or_create(pk=1)
    return reverse("accounts:setup", args=[link.token])


def is_open(token: str) -> bool:
    link = SetupLink.objects.first()
    return link is not None and constant_time_compare(link.token, token) and first_account() is None


@transaction.atomic
def create_first_account(token: str, name: str, password: str) -> User | None:
    """Use the link up. Returns None if it is wrong, or someone was quicker."""
    deleted, _ = SetupLink.objects.filter(token=token).delete()
    if not deleted or first_account():
        return None
    user = create_account(name, password, is_staff=True)
    first_account_created.send(sender=User, user=user)
    return user
