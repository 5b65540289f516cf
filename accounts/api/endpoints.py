import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_type_hints

import msgspec
from django.http import HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.api.inputs import read
from accounts.api.paging import Pager
from accounts.api.receipts import once


@dataclass(frozen=True)
class Endpoint:
    """`types` are the handler's annotations: its `return`, and its `body` or `pager` if it has one."""

    name: str
    access: Callable[..., object]
    handler: Callable[..., object]
    types: dict[str, Any]
    status: int = 200
    description: str = ""

    def _call(self, request: Request, *address: object) -> object:
        subject, given = self.access(request, *address), {}
        if "body" in self.types:
            given["body"] = read(request.data, self.types["body"])
        if "pager" in self.types:
            given["pager"] = Pager(request)
        return self.handler(subject, **given)

    def answer(self, request: Request, *address: object) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            found = self._call(request, *address)
            if isinstance(found, HttpResponse):
                return found
            content = msgspec.json.encode(found)
        else:
            # Read before the transaction, so that a slow sender holds no lock.
            sent = request.data
            content = once(request, sent, lambda: msgspec.json.encode(self._call(request, *address)))
        return HttpResponse(b"" if self.status == 204 else content, "application/json", self.status)


def endpoint(access: Callable[..., object], status: int = 200) -> Callable[[Callable[..., object]], Endpoint]:
    """Turns a typed function into an endpoint.

    `access` takes the request and the values in the address, and finds the subject or raises Http404. The
    handler takes that subject, then a typed `body` or a `pager` if it wants one.
    """

    def wrap(handler: Callable[..., object]) -> Endpoint:
        types = get_type_hints(handler, include_extras=True)
        return Endpoint(handler.__name__, access, handler, types, status, inspect.getdoc(handler) or "")

    return wrap


class Resource(APIView):
    endpoints: dict[str, Endpoint]

    def answer(self, request: Request, **address: object) -> HttpResponse:
        method = str(request.method).lower().replace("head", "get")
        return self.endpoints[method].answer(request, *address.values())


def route(address: str, name: str, throttle: str | None = None, /, **endpoints: Endpoint) -> URLPattern:
    """A URL with its endpoints.

    `endpoints` go by HTTP method. `throttle` names a rate that applies besides the usual one.
    """
    methods = [*endpoints, "head"] if "get" in endpoints else list(endpoints)
    own = {"endpoints": endpoints, "http_method_names": methods, "throttle_scope": throttle}
    view: type[Resource] = type(name, (Resource,), dict.fromkeys(endpoints, Resource.answer) | own)
    return path(address, never_cache(view.as_view()), name=name)
