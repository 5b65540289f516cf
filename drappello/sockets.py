"""WebSocket routes, as urls.py has the HTTP ones."""

from django.urls import path

from battles.live.endpoints import FeedConsumer

urlpatterns = [path("live/<slug:topic>/<slug:key>/", FeedConsumer.as_asgi())]
