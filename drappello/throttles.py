"""The API's rates, counted in Redis so that they hold across web processes."""

from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.core.cache.backends.redis import RedisCache
from django.core.signing import JSONSerializer
from rest_framework.request import Request
from rest_framework.throttling import ScopedRateThrottle, SimpleRateThrottle, UserRateThrottle

from jobs import redis_link

if TYPE_CHECKING:
    # That module imports this one, by the REST_FRAMEWORK setting.
    from rest_framework.views import APIView


@cache
def _redis(url: str) -> RedisCache:
    """One for the process: Django's `caches` would connect again in each request's thread."""
    patience = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), redis_link.TIMEOUT_SECONDS)
    # With JSON in place of pickle, whoever can write to Redis cannot run code here.
    return RedisCache(url, {"KEY_PREFIX": "drappello", "OPTIONS": {"serializer": JSONSerializer, **patience}})


class _Shared(SimpleRateThrottle):
    """With no Redis in reach, each process counts for itself."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        def count_in(store: BaseCache) -> bool:
            self.cache = store
            return super(_Shared, self).allow_request(request, view)

        allowed = redis_link.attempt(lambda _client: count_in(_redis(settings.REDIS_URL)))
        return count_in(caches["default"]) if allowed is None else allowed


class UserThrottle(UserRateThrottle, _Shared):
    pass


class ScopedThrottle(ScopedRateThrottle, _Shared):
    pass
