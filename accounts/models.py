import hashlib
import secrets
from datetime import datetime, timedelta
from typing import ClassVar

from django.apps import apps
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.names import username_for
from accounts.signals import first_account_created
from common.owned import Owned

NAME_LENGTH = 60
USERNAME_LENGTH = 150
INVITATION_DAYS = 7


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=username_for(username or ""))


class User(AbstractBaseUser):
    """A master with a password, or a guest without one. Guests' names need not be unique."""

    username = models.CharField(_("name"), max_length=USERNAME_LENGTH, unique=True)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    is_guest = models.BooleanField(_("guest"), default=False)
    is_active = models.BooleanField(_("may sign in"), default=True)
    is_staff = models.BooleanField(_("runs the server"), default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name


def new_token() -> str:
    return secrets.token_urlsafe(16)


def digest_of(secret: str) -> str:
    """Our secrets are long and random, so a fast digest is enough to protect them."""
    return hashlib.sha256(secret.encode()).hexdigest()


class SetupLink(models.Model):
    """The one-time link that creates the first account. There is one row at most, deleted on use."""

    token = models.CharField(max_length=32, default=new_token)

    def __str__(self) -> str:
        return "setup link"


def invitation_expiry() -> datetime:
    return timezone.now() + timedelta(days=INVITATION_DAYS)


class Invitation(models.Model):
    """A one-time link that makes a master's account. It is deleted on use."""

    invitee = models.CharField(max_length=NAME_LENGTH, unique=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    expires_at = models.DateTimeField(default=invitation_expiry)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return self.invitee


class ResetLink(models.Model):
    """A one-time link that sets a new password. Only the digest of its secret is kept."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"reset link of {self.user}"


class GuestKey(models.Model):
    """Signs one browser in as a guest. Only the digest of its secret is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"key of {self.user}"


class Attempt(models.Model):
    """A recent try at something that is throttled."""

    bucket = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"attempt {self.pk}"


class Token(models.Model):
    """Lets a program act as its user. Only the digest of its secret is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_on = models.DateField(null=True)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["user", "name"], name="one_token_to_a_name"),)

    def __str__(self) -> str:
        return self.name


class Receipt(models.Model):
    """The answer to an API write that carried a request key, for when it is sent again."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=64)
    # Compressed.
    answer = models.BinaryField()
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "key"], name="one_receipt_to_a_key"),)

    def __str__(self) -> str:
        return self.key


@receiver(first_account_created)
def adopt_the_libraries(user: User, **_signal: object) -> None:
    for model in apps.get_models():
        if issubclass(model, Owned):
            model.ownerless().update(owner=user)
