"""The quick version of `python -m benchmarks.fuzz`, and proof that it notices a bad reader."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from accounts.services import create_guest
from benchmarks.fuzz import caps
from benchmarks.fuzz.child import READERS
from benchmarks.fuzz.trial import Reader, Trial
from common.refusals import Refused


@pytest.mark.slow
def test_every_reader_gives_a_usable_result_or_a_refusal():
    command = [sys.executable, "-m", "benchmarks.fuzz", "--quick", "--seed", "1"]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    _caps, *reports = map(json.loads, ran.stdout.splitlines())
    assert [report["reader"] for report in reports if report["accepted"]] == list(READERS)


class Careless(Reader):
    refusal = Refused

    def read(self, data):
        if data == b"half":
            create_guest("Gino")
        if data in (b"half", b"no"):
            raise Refused("No.")
        return int(data)

    def use(self, result):
        if not result:
            raise Refused("Too late.")

    def bombs(self):
        return {}


@pytest.mark.parametrize(
    ("data", "fault"), [(b"x", "ValueError"), (b"0", "Too late"), (b"half", "left rows")]
)
def test_a_fault_is_kept_with_its_input_even_without_caps(db, tmp_path, monkeypatch, data, fault):
    monkeypatch.setattr(caps, "AVAILABLE", False)
    monkeypatch.setitem(sys.modules, "resource", None)
    trial = Trial("careless", Careless(), tmp_path)
    for each in (b"1", b"no", data):
        trial.attempt(each)
    (kept,) = map(Path, trial.report.faults.values())
    assert (trial.report.accepted, trial.report.refused, kept.read_bytes()) == (1, 1, data)
    assert fault in kept.with_suffix(".txt").read_text("utf-8")
