import uuid

from django.contrib.auth.hashers import make_password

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


def first_account() -> User | None:
    return User.objects.filter(is_guest=False).order_by("pk").first()
