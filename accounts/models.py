import secrets
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.names import username_for

NAME_LENGTH = 60
USERNAME_LENGTH = 150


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


class SetupLink(models.Model):
    """The one-time link that creates the first account. There is one row at most, deleted on use."""

    token = models.CharField(max_length=32, default=new_token)

    def __str__(self) -> str:
        return "setup link"
