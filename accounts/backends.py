from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts import throttles
from accounts.models import User
from accounts.names import username_for


class ThrottledBackend(ModelBackend, AxesStandaloneBackend):
    """The lockouts and the password check in one backend, so that `login()` needs none named.

    django-axes has one limit for all that it counts, so it counts a name at an address. The two wider
    limits come after it, so that one address cannot use up a name's tries.
    """

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        AxesStandaloneBackend.authenticate(self, request, username, password, **kwargs)
        assert request is not None
        try:
            tried = throttles.count(
                (throttles.SIGN_INS_FROM_A_SOURCE, throttles.source_of(request)),
                throttles.tries_as(request, username_for(username or "")),
            )
        except throttles.Throttled:
            # Has the middleware of django-axes answer with its page.
            request.axes_locked_out = True  # type: ignore[attr-defined]
            raise PermissionDenied from None
        if user := super().authenticate(request, username, password, **kwargs):
            tried.delete()
        return user
