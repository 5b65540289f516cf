"""How a web process knows that some worker is alive on Redis."""

from functools import cache

from django.conf import settings
from redis import Redis, RedisError

KEY = "drappello:worker-alive"
LIFETIME_SECONDS = 10


def beat() -> None:
    _client(settings.REDIS_URL).set(KEY, 1, ex=LIFETIME_SECONDS)


def heard() -> bool:
    try:
        return bool(_client(settings.REDIS_URL).exists(KEY))
    except RedisError:
        return False


@cache
def _client(url: str) -> Redis:
    return Redis.from_url(url, socket_connect_timeout=1, socket_timeout=2)
