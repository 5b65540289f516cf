"""What a process and all its descendants use, as Linux counts it."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

TICKS = os.sysconf("SC_CLK_TCK")
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")


def _family(pid: int) -> Iterator[list[str]]:
    """Each one's /proc/PID/stat, from its third field."""
    with suppress(FileNotFoundError, ProcessLookupError):
        yield Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        for task in Path(f"/proc/{pid}/task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                for child in (task / "children").read_text().split():
                    yield from _family(int(child))


def cpu_seconds(pid: int) -> float:
    """Children that have ended count too."""
    return sum(int(ticks) for stat in _family(pid) for ticks in stat[11:15]) / TICKS


def own_cpu_seconds(pid: int) -> float:
    """Of that process alone, to the nanosecond. The clock's number is what `clock_getcpuclockid` gives."""
    return time.clock_gettime(~pid << 3 | 2)


def resident_bytes(pid: int) -> int:
    """A library that two of them share is counted twice."""
    return sum(int(stat[21]) for stat in _family(pid)) * PAGE_BYTES


def machine_cpu_seconds() -> float:
    user, nice, system, _idle, _waiting, *interrupts = Path("/proc/stat").read_text().split()[1:8]
    return sum(map(int, (user, nice, system, *interrupts))) / TICKS
