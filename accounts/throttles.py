"""Limits on guessing passwords and codes, and on signing up.

They are counted in the database, and not by a library in a cache: a count must survive a restart, be cleared
by `reset-password` from another process, and be given back when the try succeeds.
"""

from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Attempt, digest_of
from accounts.network import client_address


class Throttled(Exception):
    pass


class Throttle(NamedTuple):
    name: str
    most: int
    minutes: int

    def bucket(self, subject: object) -> str:
        return digest_of(f"{self.name}:{subject}")

    def clear(self, subject: object) -> None:
        Attempt.objects.filter(bucket=self.bucket(subject)).delete()


SIGN_INS_FROM_A_SOURCE = Throttle("sign-in from", most=30, minutes=5)
SIGN_INS_AS_A_NAME = Throttle("sign-in as", most=20, minutes=5)
SIGN_INS_FROM_KNOWN_BROWSERS = SIGN_INS_AS_A_NAME._replace(name="sign-in again as")
PASSWORD_CHECKS = Throttle("own password", most=5, minutes=5)
SIGN_UPS_FROM_A_SOURCE = Throttle("sign-up from", most=5, minutes=60)
SIGN_UPS = Throttle("sign-up", most=50, minutes=60)


def source_of(request: HttpRequest) -> str:
    """The client's address or, for IPv6, its /64, since one subscriber has all of that."""
    address = client_address(request)
    try:
        six = IPv6Address(address)
    except ValueError:
        return address
    return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))


def _known_cookie(username: str) -> str:
    return f"drappello_known_{digest_of(username)[:8]}"


def remember_browser(response: HttpResponse, username: str) -> None:
    response.set_signed_cookie(
        _known_cookie(username),
        "1",
        salt=username,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def tries_as(request: HttpRequest, username: str) -> tuple[Throttle, str]:
    """Browsers that have signed in as a name have a count of their own, which strangers cannot use up."""
    known = request.get_signed_cookie(_known_cookie(username), default=None, salt=username)
    return SIGN_INS_FROM_KNOWN_BROWSERS if known else SIGN_INS_AS_A_NAME, username


def count(*tries: tuple[Throttle, object]) -> QuerySet[Attempt]:
    """Counts one try against each throttle, or none and raises. Deleting the result gives the try back."""
    now = timezone.now()
    Attempt.objects.filter(expires_at__lte=now).delete()
    # Written before they are counted, so that tries sent together cannot all be the last one allowed.
    written = Attempt.objects.bulk_create(
        Attempt(bucket=throttle.bucket(subject), expires_at=now + timedelta(minutes=throttle.minutes))
        for throttle, subject in tries
    )
    counted = Attempt.objects.filter(pk__in=[attempt.pk for attempt in written])
    for throttle, subject in tries:
        if Attempt.objects.filter(bucket=throttle.bucket(subject)).count() > throttle.most:
            counted.delete()
            raise Throttled
    return counted
