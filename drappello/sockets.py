"""WebSocket routes, as urls.py has the HTTP ones."""

from typing import Any

urlpatterns: list[Any] = []
