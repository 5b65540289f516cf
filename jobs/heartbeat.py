"""How other processes know that a club's worker is alive."""

import socket
from typing import TYPE_CHECKING

from jobs import redis_link
from jobs.registry import Queue

if TYPE_CHECKING:
    from redis import Redis

LIFETIME_SECONDS = 10


def _key(queue: Queue, *, here: bool) -> str:
    return f"drappello:worker-alive:{queue}:{socket.gethostname() if here else ''}"


def beat(queue: Queue) -> None:
    def write(redis: "Redis") -> None:
        for here in (False, True):
            redis.set(_key(queue, here=here), 1, ex=LIFETIME_SECONDS)

    redis_link.attempt(write)


def heard(queue: Queue, *, here: bool = False) -> bool:
    """Whether a worker of the queue has beaten lately: any, or one on this machine."""
    return bool(redis_link.attempt(lambda redis: redis.exists(_key(queue, here=here))))
