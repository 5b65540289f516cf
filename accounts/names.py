"""People sign in by name, in any case and with any spacing."""

import unicodedata
from typing import Any

from django.http import HttpRequest


def username_for(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """What django-axes counts failures against, so that changing case earns no more tries."""
    return username_for((credentials or request.POST).get("username") or "")
