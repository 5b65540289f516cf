"""Job handlers whose effect, a new guest, is easy to count."""

import os
import time
from pathlib import Path

from accounts.services import create_guest
from jobs import dispatch, pool
from jobs.services import Queue, enqueue, handler

# The sweep would hide a broken dispatch, by delivering every job a little late.
if os.environ.get("DRAPPELLO_TEST_NO_SWEEP"):
    dispatch.SWEEP_BATCH = 0
if os.environ.get("DRAPPELLO_TEST_BRIEF_POOL"):
    pool.IDLE_SECONDS = 0


@handler("test.add_guest")
def add_guest(name):
    create_guest(name)


@handler("test.add_guest_later")
def add_guest_later(name):
    enqueue("test.add_guest", {"name": name})


@handler("test.add_guest_and_fail")
def add_guest_and_fail(name):
    create_guest(name)
    raise RuntimeError("out of luck")


@handler("test.add_guest_and_hang_once")
def add_guest_and_hang_once(name, pid_file):
    create_guest(name)
    if not Path(pid_file).exists():
        Path(pid_file).write_text(str(os.getpid()))
        time.sleep(120)


@handler("test.forecast_until_released", atomic=False, queue=Queue.FORECASTS)
def forecast_until_released(folder):
    Path(folder, f"{os.getpid()}.pid").touch()
    while not Path(folder, "released").exists():
        time.sleep(0.05)
