import uuid

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import username_for


def create_account(name: str, password: str, *, is_staff: bool = False) -> User:
    return User.objects.create(
        username=username_for(name), name=name, password=make_password(password), is_staff=is_staff
    )


def create_guest(name: str) -> User:
    return User.objects.create(
        username=f"guest:{uuid.uuid4().hex}", name=name, password=make_password(None), is_guest=True
    )


def name_taken() -> ValidationError:
    return ValidationError(_("An account has that name already. Sign in, or choose another."))


def register(name: str, password: str, guest: User | None = None) -> User:
    """A guest becomes the account, and so keeps every seat. Sign the result in: its old sessions end."""
    return register_hashed(name, make_password(password), guest)


def register_hashed(name: str, hashed: str, guest: User | None) -> User:
    values = {"username": username_for(name), "name": name, "password": hashed}
    try:
        with transaction.atomic():
            if guest and User.objects.filter(pk=guest.pk, is_guest=True).update(is_guest=False, **values):
                return User.objects.get(pk=guest.pk)
            return User.objects.create(**values)
    except IntegrityError:
        raise name_taken() from None


def first_account() -> User | None:
    return User.objects.filter(is_guest=False).order_by("pk").first()


def sign_up_is_open() -> bool:
    """Whether strangers may make accounts. They may never make the first one."""
    return settings.OPEN_SIGN_UP and first_account() is not None
