"""Redis, for things that play can do without. Once it fails, nobody waits for it until it answers again.

A laptop has none, so its client is imported only when it is used.
"""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from django.conf import settings
from kombu.exceptions import OperationalError

if TYPE_CHECKING:
    from redis import Redis

T = TypeVar("T")

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 1
PROBE_SECONDS = 0.5

_down = threading.Lock()


def client() -> "Redis":
    return _client(settings.REDIS_URL)


def attempt(call: Callable[["Redis"], T]) -> T | None:
    """What the call returns, or None if there is no Redis or it is out of reach."""
    if not settings.REDIS_URL or _down.locked():
        return None
    from redis import RedisError

    try:
        return call(client())
    except (RedisError, OperationalError) as error:
        if _down.acquire(blocking=False):
            logger.warning("Redis is out of reach. Play goes on, and jobs wait: %s", error)
            threading.Thread(target=_await_return, args=[client()], name="redis-probe", daemon=True).start()
        return None


def _await_return(redis: "Redis") -> None:
    from redis import RedisError

    while True:
        time.sleep(PROBE_SECONDS)
        try:
            redis.ping()
        except RedisError:
            continue
        logger.warning("Redis is back.")
        _down.release()
        return


@cache
def _client(url: str) -> "Redis":
    from redis import Redis

    return Redis.from_url(url, socket_connect_timeout=TIMEOUT_SECONDS, socket_timeout=TIMEOUT_SECONDS)
