from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts.models import User


class ThrottledBackend(ModelBackend, AxesStandaloneBackend):
    """The lockout and the password check in one backend, so that `login()` needs none named."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        AxesStandaloneBackend.authenticate(self, request, username, password, **kwargs)
        return super().authenticate(request, username, password, **kwargs)
