"""In a club, each process tells the others of its commits by Redis. The hubs' poll covers any loss."""

import threading
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from django.conf import settings

from jobs import redis_link

CHANNEL = "drappello:live"
PING_SECONDS = 10
RETRY_SECONDS = 1

_THIS_PROCESS = uuid.uuid4().hex.encode()


def tell_others() -> None:
    redis_link.attempt(lambda redis: redis.publish(CHANNEL, _THIS_PROCESS))


@cache
def listen(wake: Callable[[], None]) -> None:
    """Starts listening for other processes' commits, unless it is already."""
    if settings.REDIS_URL:
        threading.Thread(target=_listen_forever, args=[wake], name="nudges", daemon=True).start()


def _listen_forever(wake: Callable[[], None]) -> None:
    from redis import RedisError

    while True:
        with suppress(RedisError), redis_link.client().pubsub() as channel:
            channel.subscribe(CHANNEL)
            while True:
                message = channel.get_message(timeout=PING_SECONDS)
                if message is None:
                    # Only writing finds a connection that has died in silence.
                    channel.ping()
                elif message["type"] != "pong" and message["data"] != _THIS_PROCESS:
                    wake()
        time.sleep(RETRY_SECONDS)
