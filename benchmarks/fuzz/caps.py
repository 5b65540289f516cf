"""What one input may cost. Windows has no such caps, and runs without them."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

MEMORY_MEGABYTES = 2048
CPU_SECONDS = 10
AVAILABLE = find_spec("resource") is not None


class Fault(BaseException):
    """Not an `Exception`, which some readers would turn into a refusal."""


def _out_of_time(*_signal: object) -> None:
    raise Fault("out of CPU time")


def _set(limit: str, most: int) -> None:
    import resource

    kind = getattr(resource, limit)
    resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def cap_memory() -> None:
    if AVAILABLE:
        _set("RLIMIT_AS", MEMORY_MEGABYTES * 2**20)


@contextmanager
def cap_time() -> Iterator[None]:
    if not AVAILABLE:
        yield
        return
    signal.signal(signal.SIGPROF, _out_of_time)
    # It rings again each second, since a finalizer would swallow the first.
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def renew_lease() -> None:
    """A hang inside C hears no signal handler, so the system ends the process some time after the cap."""
    if AVAILABLE:
        _set("RLIMIT_CPU", int(time.process_time()) + 6 * CPU_SECONDS)
