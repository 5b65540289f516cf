import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest

ROOT = Path(__file__).parents[2]
CATALOGUE = Path("locale/it/LC_MESSAGES/django.po")
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd]|\{\w*\}")
TAG = re.compile(r"</?\w[^>]*>")


@pytest.fixture(scope="module")
def entries():
    found = polib.pofile(str(ROOT / "drappello" / CATALOGUE))
    assert found
    return found


def pairs(entry):
    """Each English form with its Italian one. Both languages have the same two plural forms."""
    if entry.msgid_plural:
        return [(entry.msgid, entry.msgstr_plural[0]), (entry.msgid_plural, entry.msgstr_plural[1])]
    return [(entry.msgid, entry.msgstr)]


def keys(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def only_source(folder, names):
    def wanted(name):
        if name.startswith(".") or name in {"tests", "locale", "__pycache__"}:
            return False
        return Path(folder, name).is_dir() or name.endswith((".py", ".html", ".txt"))

    return [name for name in names if not wanted(name)]


def test_every_entry_is_translated_and_none_is_fuzzy(entries):
    assert [entry.msgid for entry in entries if not entry.translated()] == []


@pytest.mark.parametrize("pattern", [PLACEHOLDER, TAG], ids=["placeholders", "tags"])
def test_the_italian_keeps_the_markup_of_the_english(entries, pattern):
    differing = [
        (english, italian)
        for entry in entries
        for english, italian in pairs(entry)
        if sorted(pattern.findall(english)) != sorted(pattern.findall(italian))
    ]
    assert differing == []


@pytest.mark.skipif(shutil.which("xgettext") is None, reason="needs GNU gettext on PATH")
@pytest.mark.slow
def test_the_catalogue_has_every_string_of_the_source(entries, tmp_path):
    copy = shutil.copytree(ROOT, tmp_path / "source", ignore=only_source)
    (copy / "locale").mkdir()
    # With the project's settings, makemessages would write to the real catalogue.
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", "django", "makemessages", "--locale", "it"]
    subprocess.run(command, cwd=copy, env=environment, check=True)

    extracted = keys(polib.pofile(str(copy / CATALOGUE)))

    assert extracted
    assert extracted - keys(entries) == set(), "run `make messages`, and translate these"


def test_strings_inside_f_strings_are_in_the_catalogue(entries):
    """xgettext does not look there, so they are only found if they are also used elsewhere."""
    sources = (file for package in ROOT.glob("*/__init__.py") for file in package.parent.rglob("*.py"))
    trees = [
        ast.parse(text)
        for file in sources
        if re.search(r"\{\w*(_|gettext)\(", text := file.read_text("utf-8"))
    ]
    calls = (
        call
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.JoinedStr)
        for call in ast.walk(node)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("_", "gettext", "pgettext")
    )
    asked = {call.args[-1].value for call in calls if isinstance(call.args[-1], ast.Constant)}
    assert asked
    assert asked - {entry.msgid for entry in entries} == set()
