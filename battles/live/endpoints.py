"""A feed over a WebSocket, and the same over HTTP for pages that have to poll."""

import time

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.live.feeds import current
from battles.live.hub import Listener, hub

REPEAT_SECONDS = 10


class FeedConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    listener: Listener | None = None
    said = ("", 0.0)

    async def connect(self) -> None:
        where = self.scope["url_route"]["kwargs"]
        revision = await database_sync_to_async(current)(self.scope["user"], **where)
        if revision is None:
            await self.close()
            return
        await self.accept()
        await self.hear(revision)
        self.listener = Listener(where["topic"], where["key"], self.hear)
        hub.join(self.listener)

    async def hear(self, revision: str) -> None:
        if revision != self.said[0] or time.monotonic() - self.said[1] > REPEAT_SECONDS:
            self.said = (revision, time.monotonic())
            await self.send(revision or "gone")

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
