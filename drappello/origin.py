from typing import Any

from channels.security.websocket import WebsocketDenier


class SameOrigin:
    """Refuses a WebSocket opened by another site's page.

    Channels' own validator compares with ALLOWED_HOSTS, which on a laptop allows everything.
    """

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"")
        # Browsers always send an origin, and other clients carry nobody else's cookies.
        allowed = headers.get(b"origin") in (None, b"http://" + host, b"https://" + host)
        await (self.application if allowed else WebsocketDenier())(scope, receive, send)
