import os
import sys

import django

from drappello.updates import TakeTurns

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "drappello.settings")
# The imports below load models.
django.setup(set_prefix=False)

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.urls import re_path
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from drappello import sockets
from drappello.body_limits import LimitBodies
from drappello.handler import SyncHandler
from drappello.origin import SameOrigin
from drappello.public import AtAddress
from drappello.staticfiles import StaticFiles

# Beside a busy page, a tap waits this long for the interpreter after each of its queries.
sys.setswitchinterval(0.001)

routes = [*sockets.urlpatterns, re_path("", WebsocketDenier.as_asgi())]

application = ProtocolTypeRouter(
    {
        "http": StaticFiles(LimitBodies(TakeTurns(SyncHandler()))),
        "websocket": SameOrigin(AuthMiddlewareStack(URLRouter(routes))),
    }
)
if settings.PUBLIC_URL:
    application = AtAddress(application, settings.PUBLIC_URL)
if settings.TRUSTED_PROXIES:
    application = ProxyHeadersMiddleware(application, settings.TRUSTED_PROXIES)
