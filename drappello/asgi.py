import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "drappello.settings")
# The imports below load models.
django.setup(set_prefix=False)

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.core.handlers.asgi import ASGIHandler
from django.urls import re_path

from drappello import sockets
from drappello.origin import SameOrigin
from drappello.staticfiles import with_static_files

routes = [*sockets.urlpatterns, re_path("", WebsocketDenier.as_asgi())]

application = ProtocolTypeRouter(
    {
        "http": with_static_files(ASGIHandler()),
        "websocket": SameOrigin(AuthMiddlewareStack(URLRouter(routes))),
    }
)
