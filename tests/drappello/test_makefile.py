"""How `make` chooses a Python and keeps its .venv."""

import shutil
import subprocess
import sys

import pytest

from tests.support.server import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.skipif(shutil.which("make") is None, reason="needs make on PATH")]


@pytest.fixture
def checkout(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/touch").symlink_to(shutil.which("touch"))
    add_python(tmp_path / "bin/python3", claiming=(3, 9, 6))
    return tmp_path


def add_python(file, claiming):
    """It runs `-c CODE` as that version would."""
    file.parent.mkdir(parents=True, exist_ok=True)
    code = f"import sys; sys.version_info = {claiming}; $2"
    file.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{code}"\n')
    file.chmod(0o755)


def make(checkout):
    command = [shutil.which("make"), ".venv/.run", "INSTALL=: installing"]
    env = {"PATH": str(checkout / "bin")}
    return subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True, check=False)


def test_an_old_python_is_refused_before_anything_is_made(checkout):
    result = make(checkout)
    assert result.returncode != 0
    assert "needs Python 3.11 or later" in result.stderr
    assert not (checkout / ".venv").exists()


def test_an_old_pythons_venv_is_made_again_once_by_a_newer_one(checkout):
    add_python(checkout / ".venv/bin/python", claiming=(3, 9, 6))
    (checkout / ".venv/.run").touch()
    (checkout / "bin/python3.12").symlink_to(sys.executable)
    assert "installing" in make(checkout).stdout
    assert (checkout / ".venv/pyvenv.cfg").exists()
    again = make(checkout)
    assert (again.returncode, "installing" in again.stdout) == (0, False)
