"""How other processes know that a club's worker is alive."""

import socket

from redis import Redis

from jobs import redis_link
from jobs.registry import Queue

LIFETIME_SECONDS = 10


def _key(queue: Queue, *, here: bool) -> str:
    return f"drappello:worker-alive:{queue}:{socket.gethostname() if here else ''}"


def beat(queue: Queue) -> None:
    def write(redis: Redis) -> None:
        for here in (False, True):
            redis.set(_key(queue, here=here), 1, ex=LIFETIME_SECONDS)

    redis_link.attempt(write)


def heard(queue: Queue, *, here: bool = False) -> bool:
    """Whether a worker of the queue has beaten lately: any, or one on this machine."""
    return bool(redis_link.attempt(lambda redis: redis.exists(_key(queue, here=here))))
