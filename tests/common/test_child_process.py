import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from django.db import DatabaseError
from django.utils import translation
from filelock import FileLock

from common import child_process
from common.refusals import Refused
from common.validation import InvalidRecord
from drappello.outages import outage_behind
from tests.support.server import ROOT
from tests.support.waiting import eventually


def where(data):
    print("Nothing that it prints is taken for its answer.")  # noqa: T201
    return os.getpid(), translation.get_language(), data[::-1]


def refuse():
    raise InvalidRecord("Tide", "Copies")


def fill_the_disk():
    raise DatabaseError from OSError(errno.ENOSPC, "No space left")


def hold(file):
    with FileLock(file):
        Path(f"{file}.held").touch()
        time.sleep(600)


def test_work_in_a_transaction_stays_in_this_process(db):
    assert child_process.run(os.getpid, apart=True) == os.getpid()


@pytest.mark.slow
def test_it_has_a_process_of_its_own_and_the_callers_language(transactional_db):
    data = os.urandom(2**20)
    with translation.override("en"):
        child, language, answer = child_process.run(where, data, apart=True)
    assert (child != os.getpid(), language, answer) == (True, "en", data[::-1])


@pytest.mark.slow
def test_its_errors_come_back_with_their_causes(transactional_db):
    with pytest.raises(Refused, match="Tide"):
        child_process.run(refuse, apart=True)
    with pytest.raises(DatabaseError) as failure:
        child_process.run(fill_the_disk, apart=True)
    assert outage_behind(failure.value).code == "disk_full"
    with pytest.raises(ChildProcessError, match="status 9"):
        child_process.run(os._exit, 9, apart=True)


@pytest.mark.slow
def test_it_ends_when_its_caller_is_killed(transactional_db, tmp_path):
    file = str(tmp_path / "lock")
    program = f"import django; django.setup(); from {__name__} import *; "
    program += f"child_process.run(hold, {file!r}, apart=True)"
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT) as caller:
        eventually(Path(f"{file}.held").exists)
        caller.kill()
    FileLock(file).acquire(timeout=60)
