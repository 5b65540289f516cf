"""What one input may cost. Windows has no such caps, and runs without them."""

import faulthandler
import signal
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


def cap_memory() -> None:
    if AVAILABLE:
        import resource

        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_MEGABYTES * 2**20, hard))


@contextmanager
def cap_time() -> Iterator[None]:
    if not AVAILABLE:
        yield
        return
    signal.signal(signal.SIGPROF, _out_of_time)
    # It rings again each second, since a finalizer would swallow the first.
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS, 1)
    # A hang inside C hears no signal handler, so this ends the process and says where it was.
    faulthandler.dump_traceback_later(30 * CPU_SECONDS, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
        signal.setitimer(signal.ITIMER_PROF, 0)
