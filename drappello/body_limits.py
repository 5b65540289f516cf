"""How large a request's body may be. Django receives all of one before any view or middleware sees it."""

import asyncio
from collections.abc import Callable
from importlib import import_module
from io import BytesIO
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib import auth
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.api import policies
from accounts.models import User
from campaign.archive import reading
from common import pictures
from drappello.backups import forms as backups
from missions.catalogue import files as catalogue
from missions.importing import limits as rosters
from missions.packs import files as packs

MEGABYTE = 2**20
# What anybody may send anywhere, with no questions asked.
SMALL_BYTES = policies.MOST_BYTES
# Closing on a sender resets the connection, which can cost them an answer that they have yet to read.
LINGER_SECONDS = 1.0


class Upload(NamedTuple):
    """The size of a route's file, and who may send one. The view still checks both."""

    megabytes: int
    sender: Callable[[User], bool] = lambda _user: True


def has_an_account(user: User) -> bool:
    return not user.is_guest


_WITH_A_PICTURE = (
    *(f"missions:{verb}_{thing}" for verb in ("new", "edit") for thing in ("profile", "scene", "prize")),
    *(f"campaign:{name}" for name in ("new_passage", "edit_passage", "add_prize")),
)
# By the route's name.
UPLOADS = {
    "backups:upload": Upload(backups.MOST_BYTES // MEGABYTE, lambda user: user.is_staff),
    "battles:pause": Upload(pictures.MOST_MEGABYTES),
    "campaign:edit_character": Upload(pictures.MOST_MEGABYTES),
    "campaign:frame_portrait": Upload(pictures.MOST_MEGABYTES),
    "campaign:import": Upload(reading.MOST_MEGABYTES, has_an_account),
    "campaign:import_characters": Upload(rosters.MOST_BYTES // MEGABYTE),
    "campaign:new_character": Upload(pictures.MOST_MEGABYTES),
    "campaign:propose": Upload(pictures.MOST_MEGABYTES),
    **dict.fromkeys(_WITH_A_PICTURE, Upload(pictures.MOST_MEGABYTES, has_an_account)),
    "missions:import_units": Upload(rosters.MOST_BYTES // MEGABYTE, has_an_account),
    "missions:load_catalogue": Upload(catalogue.MOST_BYTES // MEGABYTE, has_an_account),
    "missions:packs": Upload(packs.MOST_MEGABYTES, has_an_account),
}


class Limit(NamedTuple):
    most_bytes: int
    refusal: HttpResponse


def _upload_at(request: HttpRequest) -> Upload | None:
    try:
        return UPLOADS.get(resolve(request.path_info).view_name) if request.method == "POST" else None
    except Resolver404:
        return None


def _page(most_bytes: int, heading: str, advice: str) -> Limit:
    page = render_to_string("too_large.html", {"heading": heading, "advice": advice})
    return Limit(most_bytes, HttpResponse(page, status=413))


def _limit_of(request: HttpRequest) -> Limit:
    if request.path.startswith("/api/"):
        error = {"code": "too_large", "message": policies.too_large()}
        return Limit(SMALL_BYTES, JsonResponse({"error": error}, status=400))
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    user, upload = auth.get_user(request), _upload_at(request)
    if not isinstance(user, User):
        return _page(
            SMALL_BYTES, _("You are not signed in"), _("Nothing was saved. Sign in, and send it again.")
        )
    form_bytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE or SMALL_BYTES
    if upload and upload.sender(user):
        advice = _("It must be %(most)s MB at most. Nothing was saved: go back, and choose a smaller one.")
        most = upload.megabytes * MEGABYTE + form_bytes
        return _page(most, _("That file is too large"), advice % {"most": upload.megabytes})
    return _page(form_bytes, _("That is too much to send"), _("Nothing was saved. Go back, and send less."))


def _limit(scope: dict[str, Any]) -> Limit:
    request = ASGIRequest(scope, BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        return _limit_of(request)


async def _refuse(response: HttpResponse, send: Any) -> None:
    headers = {**response.headers, "Content-Length": str(len(response.content)), "Connection": "close"}
    encoded = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": encoded})
    await send({"type": "http.response.body", "body": response.content, "more_body": True})
    await asyncio.sleep(LINGER_SECONDS)
    await send({"type": "http.response.body"})


class LimitBodies:
    """Refuses a body by the length that it declares or, with none, as soon as it passes its limit."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        limit: Limit | None = None
        received = 0

        async def refused(size: int) -> bool:
            nonlocal limit
            if size <= SMALL_BYTES:
                return False
            limit = limit or await database_sync_to_async(_limit, thread_sensitive=False)(scope)
            if size > limit.most_bytes:
                await _refuse(limit.refusal, send)
            return size > limit.most_bytes

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            # Django drops a request whose sender has gone, and answers nothing.
            return {"type": "http.disconnect"} if await refused(received) else message

        if not await refused(int(dict(scope["headers"]).get(b"content-length", 0))):
            await self.application(scope, counted, send)
