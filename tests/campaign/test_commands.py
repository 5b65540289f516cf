"""`demo` and `export`, as real processes with a real worker."""

import json
import re

import pytest
from django.core.management import CommandError, call_command


def history(server, *options):
    server.command("export", "--format", "markdown", "-o", "history.md", *options)
    return re.sub(r"\d{4}-\d\d-\d\d", "", (server.folder / "history.md").read_text(encoding="utf-8"))


def test_bots_play_before_any_account_and_a_seed_repeats_the_history(make_server):
    server = make_server(DRAPPELLO_LANGUAGE="en")
    server.command("demo", "--play", 2, "--seed", 1)
    first = history(server)
    assert ("Stage 2" in first, "#### Awards" in first) == (True, True)
    server.command("demo", "--play", 2, "--seed", 1)
    assert history(server, "--campaign", 2) == first
    unsure = server.command("export", "--format", "json", "-o", "archive.json", check=False)
    assert (unsure.returncode, unsure.stderr.count("\n"), "--campaign" in unsure.stderr) == (1, 1, True)


def test_they_run_beside_the_server(any_server):
    any_server.command("demo", "--play", 1, "--seed", 1)
    any_server.command("export", "--format", "json", "-o", "archive.json")
    [stage] = json.loads((any_server.folder / "archive.json").read_bytes())["stages"]
    assert (stage["status"], stage["battle"]["closed"]) == ("done", True)
    assert {reward["by_server"] for reward in stage["rewards"]} == {True}


def test_mistakes_are_told_in_a_line(db, tmp_path):
    with pytest.raises(CommandError, match="drappello demo"):
        call_command("export", "--format", "json", "-o", tmp_path / "archive.json")
    with pytest.raises(CommandError, match="--play"):
        call_command("demo", "--play", "-1")
    call_command("demo")
    with pytest.raises(CommandError, match="missing"):
        call_command("export", "--format", "json", "-o", tmp_path / "missing" / "archive.json")
    with pytest.raises(CommandError, match="--campaign"):
        call_command("export", "--format", "json", "-o", tmp_path / "archive.json", "--campaign", "0")
    assert list(tmp_path.iterdir()) == []
