"""The API's rates, counted in Redis so that they hold across web processes."""

from typing import TYPE_CHECKING

from redis import Redis
from rest_framework.request import Request
from rest_framework.throttling import ScopedRateThrottle, SimpleRateThrottle, UserRateThrottle

from jobs import redis_link

if TYPE_CHECKING:
    # That module imports this one, by the REST_FRAMEWORK setting.
    from rest_framework.views import APIView


class _Shared(SimpleRateThrottle):
    """With no Redis in reach, each process counts for itself."""

    num_requests: int
    duration: int
    seconds_left: int | None = None

    def allow_request(self, request: Request, view: "APIView") -> bool:
        key = f"drappello:{self.get_cache_key(request, view)}"

        def count(redis: Redis) -> list[int]:
            steps = redis.pipeline()
            steps.set(key, 0, ex=self.duration, nx=True)
            steps.incr(key)
            steps.ttl(key)
            return steps.execute()[1:]

        if counted := redis_link.attempt(count):
            requests, self.seconds_left = counted
            return requests <= self.num_requests
        return super().allow_request(request, view)

    def wait(self) -> float | None:
        return super().wait() if self.seconds_left is None else max(self.seconds_left, 1)


class UserThrottle(UserRateThrottle, _Shared):
    pass


class ScopedThrottle(ScopedRateThrottle, _Shared):
    pass
