"""The classes that the REST_FRAMEWORK setting names."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from accounts.models import User
from accounts.tokens import bearer_of

MOST_BYTES = 1_000_000


def too_large() -> str:
    return _("The body of a request can be 1 MB at most.")


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := bearer_of(key):
            return user, None
        raise AuthenticationFailed(_("That token is wrong, or has been revoked."))


class JsonParser(BaseParser):
    """Unlike the standard library's, it refuses half a surrogate pair, which no database can store."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        data = stream.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise ParseError(too_large(), "too_large")
        try:
            return msgspec.json.decode(data)
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise ParseError(_("The body of the request is not valid JSON.")) from None


class IgnoreAccept(DefaultContentNegotiation):
    """Each route has one form of answer, and an export's is in its address."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
