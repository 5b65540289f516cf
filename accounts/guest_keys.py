"""The cookie that signs a guest in again when their session is gone.

A session ends with a new secret key, or when another Drappello on the same address clears its cookie. A guest
has no password to fall back on, so their browser also holds a key. Its digest is in the database and backups.
"""

from django.conf import settings
from django.contrib.auth import SESSION_KEY, login, user_logged_out
from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.access import visitor_of
from accounts.models import GuestKey, User, digest_of, new_token
from accounts.throttles import remember_browser

# Each key has a cookie of its own, so that two data folders never overwrite each other's.
COOKIE_PREFIX = "drappello_guest_"
RENEWED_ON = "renewed_on"


def _secrets(request: HttpRequest) -> dict[str, str]:
    """The guest keys in the request's cookie, by digest."""
    return {
        digest_of(value): value for name, value in request.COOKIES.items() if name.startswith(COOKIE_PREFIX)
    }


def _keys(request: HttpRequest) -> QuerySet[GuestKey]:
    return GuestKey.objects.filter(digest__in=_secrets(request), user__is_guest=True, user__is_active=True)


def sign_in(request: HttpRequest, user: User) -> None:
    """As `login`. For a guest, the browser stops being any other guest's, and its open forms still work."""
    if not user.is_guest:
        login(request, user)
        return
    _keys(request).exclude(user=user).delete()
    form_secret = request.META.get("CSRF_COOKIE")
    login(request, user)
    if form_secret:
        request.META["CSRF_COOKIE"] = form_secret


@receiver(user_logged_out)
def _forget(request: HttpRequest, user: User | None, **_signal: object) -> None:
    if user:
        _keys(request).filter(user=user).delete()


def _renew_key(request: HttpRequest, response: HttpResponse, guest: User) -> None:
    if key := _keys(request).filter(user=guest).first():
        secret = _secrets(request)[key.digest]
    else:
        key = GuestKey.objects.create(user=guest, digest=digest_of(secret := new_token()))
    response.set_cookie(
        COOKIE_PREFIX + key.digest[:8],
        secret,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


class StaySignedIn(MiddlewareMixin):
    """Signs a guest in by their key, and starts every cookie's time afresh on each day that it is used."""

    def process_view(self, request: HttpRequest, *_view: object) -> None:
        if _secrets(request) and not request.user.is_authenticated and (key := _keys(request).last()):
            sign_in(request, key.user)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        today, session = timezone.localdate().isoformat(), request.session
        if response.status_code >= 400 or not session.accessed or session.get(RENEWED_ON) == today:
            return response
        # An API token may have made the request somebody else's.
        if (user := visitor_of(request)) and str(user.pk) == session.get(SESSION_KEY):
            modified = session.modified
            try:
                with transaction.atomic():
                    session[RENEWED_ON] = today
                    session.save()
                    if user.is_guest:
                        _renew_key(request, response, user)
                    else:
                        remember_browser(response, user.username)
            except (DatabaseError, UpdateError):
                # With the disk full, the page that was asked for is still shown.
                session.modified = modified
        return response
