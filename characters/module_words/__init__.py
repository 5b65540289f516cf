"""The words of the optional modules. Each has a file here, named as it is in `engine.modules`."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules


@cache
def _gathered(table: str) -> Mapping[str, object]:
    files = (import_module(f"{__name__}.{file.name}") for file in iter_modules(__path__))
    return {key: words for file in files for key, words in getattr(file, table, {}).items()}


def named(key: str) -> tuple[str, str] | None:
    """The name and the short description of a module, or of one of its rules or traits, from `NAMES`."""
    words = _gathered("NAMES").get(key)
    return (str(words[0]), str(words[1])) if isinstance(words, tuple) else None


def phrase(key: str) -> str:
    """From `PHRASES`: a fact, a question, a choice, a line of the log, or `trait.value`."""
    return str(_gathered("PHRASES").get(key, key))
