"""A feed over a WebSocket, and the same over HTTP for pages that have to poll."""

import time

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.sessions import SignIn
from battles.live.feeds import current
from battles.live.hub import hub
from battles.live.listeners import Listener

REPEAT_SECONDS = 10
GONE = "gone"


class FeedConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    listener: Listener | None = None
    said_at = 0.0

    async def connect(self) -> None:
        user, where = self.scope["user"], self.scope["url_route"]["kwargs"]
        revision = await database_sync_to_async(current)(user, **where)
        if revision is None:
            await self.close()
            return
        await self.accept()
        session = self.scope["session"]
        sign_in = SignIn(session.session_key, user.pk, user.password) if user.is_authenticated else None
        self.listener = Listener(where["topic"], where["key"], user, sign_in, "", self.hear)
        await self.hear(revision)
        hub.join(self.listener)

    async def hear(self, revision: str | None) -> None:
        assert self.listener is not None
        if revision is None:
            hub.leave(self.listener)
            await self.send(GONE, close=True)
        elif revision != self.listener.revision or time.monotonic() - self.said_at > REPEAT_SECONDS:
            self.listener.revision, self.said_at = revision, time.monotonic()
            await self.send(revision)

    async def disconnect(self, code: int) -> None:
        if self.listener:
            hub.leave(self.listener)


@login_not_required
@require_safe
@never_cache
def poll(request: HttpRequest, topic: str, key: str) -> HttpResponse:
    revision = current(request.user, topic, key)
    if revision is None:
        raise Http404
    return HttpResponse(revision, content_type="text/plain")
